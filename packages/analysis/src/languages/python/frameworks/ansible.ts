// Ansible finds modules and plugins in folders of fixed names, and reads each one's class and documentation.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere, packages } from './patterns.ts';

const PLUGINS = anywhere('library/**/*.py *_plugins/*.py doc_fragments/*.py plugins/**/*.py');
const CLASSES = words('*Module Connection Cliconf HttpApi Netconf ModuleDocFragment');

export const ansible: FrameworkRule = {
  name: 'Ansible',
  enabledBy: {
    ...packages('ansible ansible-{core,playbook} ansible_collections'),
    files: words('ansible.cfg galaxy.yml {filter,test}_plugins/*.py'),
  },
  covers: words(
    'ansible ansible{-,_}* antsibull* ansible.cfg galaxy.yml requirements.y{,a}ml molecule molecule_* testinfra pytest_{ansible,testinfra}',
  ),
  runFiles: [...PLUGINS, ...anywhere('module_utils/**/*.py')],
  entries: [{ files: PLUGINS, names: [...words('main DOCUMENTATION EXAMPLES RETURN ANSIBLE_METADATA'), ...CLASSES] }],
  callbacks: [{ holder: { files: PLUGINS, names: CLASSES }, kinds: ['method'], names: words('filters tests') }],
};
