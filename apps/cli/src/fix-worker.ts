// The script of the thread on which `reforge fix` makes its changes.
import { answerCalls } from '@reforge/host/internal';
import { type FixRequest, runFixes } from './commands/fix.ts';

answerCalls(() => (request: FixRequest, control) => runFixes(request, control));
