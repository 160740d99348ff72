// Bevy runs only the systems and plugins that it is handed. Of its derives, `Reflect` alone may register a type.
import { words } from '../../../graph/framework-rule.ts';
import { crates, type RustRule } from '../rule.ts';

export const bevy: RustRule = {
  name: 'Bevy',
  ...crates('bevy bevy_{app,asset,derive,ecs,log,math,reflect,render,state}'),
  inertDecorators: words(`Component Resource Bundle Event EntityEvent Message States SubStates SystemSet SystemParam
    ScheduleLabel QueryData QueryFilter Asset TypePath component require`),
  entries: [{ decorators: words('Reflect bevy_main') }],
};
