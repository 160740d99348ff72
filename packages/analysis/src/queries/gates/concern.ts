// What a rule of `prepare_change` has to say.

export type Assessment = 'GO' | 'CAUTION' | 'STOP';

/** One that weighs nothing against the edit has no `reason`, only advice. */
export type Concern = { level: 'STOP' | 'CAUTION'; reason: string; advice: string } | { level: 'GO'; advice: string };

export function stop(reason: string, advice: string): Concern {
  return { level: 'STOP', reason, advice };
}

export function caution(reason: string, advice: string): Concern {
  return { level: 'CAUTION', reason, advice };
}

export function advise(advice: string): Concern {
  return { level: 'GO', advice };
}
