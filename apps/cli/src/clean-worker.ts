// The script of the thread on which `reforge clean` makes its change.
import { answerCalls } from '@reforge/host/internal';
import { type CleanRequest, runCleaning } from './commands/clean.ts';

answerCalls(() => (request: CleanRequest, control) => runCleaning(request, control));
