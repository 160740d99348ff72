// Words the commit of one fix, or of several of one kind.
import { type FixStep, firstThatFits } from '@reforge/analysis/internal';
import { counted } from '@reforge/host/internal';
import { commonPlace } from '../refactor/removal-messages.ts';

const WORK: Record<string, [verb: string, noun: string]> = {
  circular: ['cut', 'import cycle'],
  god_files: ['split', 'large file'],
  duplicates: ['merge', 'duplicate'],
};

/** In the conventional form, which the commonest commit-msg hooks ask for. The body gives the findings. */
export function messageFor(steps: readonly FixStep[]): string {
  const { fix, message } = steps[0]!;
  const [verb, noun] = WORK[fix.finding.kind]!;
  const work = `${verb} ${counted(steps.length, noun)}`;
  const place = commonPlace(steps.flatMap(({ files }) => files));
  const own = message.replace(/^./, (it) => it.toLowerCase());
  const actions = [
    ...(steps.length === 1 ? [own, own.replace(/\S+\//g, ''), own.replace(/ (?:in|into) .*/, '')] : []),
    ...(place === '.' ? [] : [`${work} in ${place}`]),
    work,
  ];
  const subject = firstThatFits(...actions.map((it) => `refactor: ${it}`));
  if (subject === `refactor: ${own}`) return `${subject}\n\nFinding: ${fix.finding.summary}.`;
  const entries = steps.map(({ message, fix: { finding } }) => `- ${message}\n  (${finding.summary})`);
  return [subject, '', ...entries].join('\n');
}
