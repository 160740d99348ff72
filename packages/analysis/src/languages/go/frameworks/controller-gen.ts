// Kubernetes' generators read marked declarations, and call hand-written conversions and defaults by their names.
import { type GoRule, library } from '../rule.ts';

export const controllerGen: GoRule = {
  name: 'controller-gen',
  ...library(
    'sigs.k8s.io/controller-{runtime,tools} k8s.io/code-generator',
    `controller-gen {client,conversion,deepcopy,defaulter,informer,lister}-gen setup-envtest operator-sdk
     kubebuilder k8s genclient groupName optional enum`,
  ),
  generates: true,
  entries: [{ kinds: ['function'], names: ['Convert_*_To_*', 'SetDefaults_*'] }],
};
