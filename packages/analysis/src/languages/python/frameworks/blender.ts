// Blender imports an add-on, reads its `bl_info`, and calls `register` and `unregister`.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { packages } from './patterns.ts';

export const blender: FrameworkRule = {
  name: 'Blender',
  enabledBy: { ...packages('bpy'), files: ['blender_manifest.toml'] },
  covers:
    words(`blender blender_manifest.toml bpy bpy_* fake_bpy_module* bmesh mathutils gpu gpu_extras blf bgl aud imbuf idprop
    addon_utils bl_* rna_* nodeitems_utils`),
  entries: [{ kinds: ['function', 'variable'], names: words('bl_info register unregister') }],
};
