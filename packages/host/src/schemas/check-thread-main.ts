// The thread that checks one input, and ends.
import { getPriority, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { type JsonObject, parseJson, stringifyJson, toErrorInfo } from '@plugyard/core';
import { compileInputCheck, type Receiver } from './check-input.js';
import type { CheckJob, CheckVerdict } from './check-thread.js';

function judge({ receiver, json, exactNumbers }: CheckJob): CheckVerdict {
  try {
    const given = parseJson<JsonObject>(json);
    const check = compileInputCheck(parseJson<Receiver>(receiver), () => {});
    const checked = check(given, { exactNumbers, length: json.length });
    return checked === given ? {} : { changed: stringifyJson(checked) };
  } catch (error) {
    return { error: toErrorInfo(error, 'INPUT_INVALID') };
  }
}

// As low as a plugin. Only Linux gives a thread a priority of its own.
if (process.platform === 'linux') setPriority(Math.min(getPriority() + 5, 19));
parentPort?.postMessage(judge(workerData as CheckJob));
