// Who a commit is from, found where git would look.
import { ReforgeError } from '@reforge/host/internal';
import type { GitConfig } from './git-config.ts';

export interface Identity {
  name: string;
  email: string;
  /** In seconds. */
  timestamp: number;
  /** Minutes behind UTC. */
  timezoneOffset: number;
}

/** Never guesses one from the machine's name. */
export function identityOf(role: 'author' | 'committer', config: GitConfig): Identity {
  const find = (field: string) =>
    process.env[`GIT_${role}_${field}`.toUpperCase()] ?? config.get(`${role}.${field}`) ?? config.get(`user.${field}`);
  const [name, email] = [find('name'), find('email') ?? process.env.EMAIL].map((text) =>
    text?.replace(/[<>\n]/g, '').trim(),
  );
  if (!name || !email) {
    throw new ReforgeError(
      'NO_IDENTITY',
      `git has no ${role} identity`,
      'set user.name and user.email in your git config',
    );
  }
  const now = new Date();
  return { name, email, timestamp: Math.floor(now.getTime() / 1000), timezoneOffset: now.getTimezoneOffset() };
}

export function formatIdentity({ name, email, timestamp, timezoneOffset }: Identity): string {
  const minutes = Math.abs(timezoneOffset);
  const zone = String(Math.floor(minutes / 60) * 100 + (minutes % 60)).padStart(4, '0');
  return `${name} <${email}> ${timestamp} ${timezoneOffset > 0 ? '-' : '+'}${zone}`;
}
