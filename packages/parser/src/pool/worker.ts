// A worker's entry point: answers each job with its encoded facts. An exception ends the worker, and the pool reports it.
import { parentPort } from 'node:worker_threads';
import { encodeFacts } from '../facts/encoding.ts';
import { prepareExtraction } from '../parse.ts';
import type { ParseJob } from './job.ts';

// Answers must leave in the order of their jobs, even when one job waits for its grammar.
let previous = Promise.resolve();

parentPort?.on('message', ({ dialect, text }: ParseJob) => {
  previous = previous.then(async () => {
    const encoded = encodeFacts((await prepareExtraction(dialect, text))());
    parentPort?.postMessage(encoded, [encoded.buffer]);
  });
});
