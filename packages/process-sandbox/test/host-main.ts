// A host that tests can kill, or run as another user. It runs one process and prints its output, then its exit.
import { json } from 'node:stream/consumers';
import type { ProcessSpec } from '@plugyard/core';
import { createSandbox, type SandboxOptions } from '@plugyard/process-sandbox';
import { createAddressPolicy } from '@plugyard/sandboxed-fetch';

const job = (await json(process.stdin)) as SandboxOptions & { spec: ProcessSpec; granted?: string[] };
const network = job.granted && createAddressPolicy({ granted: job.granted });
const onPort = (report: object) => console.log(JSON.stringify(report));
const sandbox = createSandbox({ ...job, jail: job.jail && { ...job.jail, network, onPort } });
const running = await sandbox.spawn(job.spec);
for await (const chunk of running.stdout) process.stdout.write(chunk);
console.log((await running.exited).description);
await sandbox.close();
