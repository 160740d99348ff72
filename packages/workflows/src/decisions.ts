// The five things that can be done with decision records, behind one call.
import { ReforgeError } from '@reforge/host/internal';
import * as state from '@reforge/state/internal';
import { assertWritable, type WorkflowContext } from './context.ts';
import { inFolder } from './remote/roots.ts';

/** The arguments of `manageAdr`. */
export interface AdrArguments extends Pick<state.DecisionParts, 'title' | 'body' | 'status'> {
  action: 'create' | 'list' | 'get' | 'update' | 'supersede';
  /** A record's number or file name. For `supersede`, the old record's. */
  id?: string | number | undefined;
}

export async function manageAdr(root: string, { action, id, ...given }: AdrArguments, context: WorkflowContext = {}) {
  if (action === 'list')
    return inFolder(root, context, async (it) => withStatus(state.listDecisions(it), given.status));
  const parts = { ...given, signal: context.signal };
  if (action !== 'get') assertWritable(context);
  if (action === 'create') return { success: true, ...(await state.createDecision(root, parts)) };
  if (id === undefined) throw new ReforgeError('BAD_ARGUMENT', `${action} needs an id`, 'list the records to find it');
  if (action === 'get') return inFolder(root, context, async (it) => state.getDecision(it, id));
  const change = action === 'update' ? state.updateDecision : state.supersedeDecision;
  return { success: true, ...(await change(root, id, parts)) };
}

function withStatus(list: state.DecisionList, status: string | undefined): state.DecisionList {
  const records = list.records.filter((it) => !status || it.status === status.toLowerCase());
  return { ...list, count: records.length, records };
}
