// Azure Functions calls `main`, unless function.json names another, or reads function_app.py.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere } from './patterns.ts';

export const azureFunctions: FrameworkRule = {
  name: 'Azure Functions',
  enabledBy: { packages: words('azure-functions azure.functions'), files: ['function.json'] },
  covers: words('azure.functions azure_functions func function.json host.json local.settings.json'),
  entries: [{ names: ['main'] }, { files: anywhere('function_app.py'), kinds: ['variable'] }],
};
