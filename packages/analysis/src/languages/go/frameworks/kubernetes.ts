// Kubernetes' API machinery copies, converts and describes objects through their methods.
import { type GoRule, library, methods } from '../rule.ts';

export const kubernetes: GoRule = {
  name: 'Kubernetes',
  ...library('k8s.io/apimachinery'),
  callbacks: methods('DeepCopy* GetObjectKind OpenAPI* SwaggerDoc Hub Convert{To,From}'),
};
