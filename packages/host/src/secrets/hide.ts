// What may be shown of one file's text.
import { hideCredentials, hideLines, hideSecretForms } from './credentials.ts';
import { type Secrecy, secrecyOf } from './files.ts';
import { valuesIn } from './values.ts';

/** The text, less the secrets that a file of this name holds. Lines keep their numbers. */
export function hideSecrets(file: string, text: string): string {
  return hideAs(secrecyOf(file), text);
}

export function hideAs(secrecy: Secrecy | undefined, text: string): string {
  if (secrecy === 'whole') return hideLines(text);
  if (secrecy === 'settings' || secrecy === 'literals') return hideCredentials(text, secrecy === 'literals');
  if (secrecy) return hideValues(text);
  // A key may be saved under any name.
  return text.startsWith('-----BEGIN ') ? hideSecretForms(text) : text;
}

/** Leaves the names, the punctuation, and the values for which `isPublic` holds. */
export function hideValues(text: string, isPublic: (value: string) => boolean = () => false): string {
  let [shown, next] = ['', 0];
  for (const { start, end } of valuesIn(text)) {
    const value = text.slice(start, end);
    shown += text.slice(next, start) + (isPublic(value) ? value : hideLines(value));
    next = end;
  }
  return shown + text.slice(next);
}
