import fc from 'fast-check';

// Property tests make the same inputs on every run. Set FC_SEED to try others.
fc.configureGlobal({ seed: Number(process.env.FC_SEED ?? 1), numRuns: 200 });
