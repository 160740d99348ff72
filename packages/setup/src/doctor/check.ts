// One line of the doctor's report.
import { messageOf, ReforgeError } from '@reforge/host/internal';

export interface Finding {
  /** A `fault` stops something from working. */
  status: 'ok' | 'warning' | 'fault';
  detail: string;
  /** Present unless the status is `ok`. */
  remedy?: string;
}

export interface Check extends Finding {
  name: string;
}

export const REINSTALL = 'install the package again; in a checkout, run npm run bundle';

/** Whatever `examine` throws is a fault, so that one broken part does not hide the others. */
export async function check(name: string, remedy: string, examine: () => Finding | Promise<Finding>): Promise<Check> {
  try {
    return { name, ...(await examine()) };
  } catch (error) {
    if (error instanceof ReforgeError) return { name, status: 'fault', detail: error.problem, remedy: error.remedy };
    return { name, status: 'fault', detail: messageOf(error), remedy };
  }
}
