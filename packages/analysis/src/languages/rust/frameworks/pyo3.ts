// PyO3 hands Python the items that have its attributes, and all that is in a `#[pymethods]` block or a `#[pymodule]`.
import { words } from '../../../graph/framework-rule.ts';
import { crates, type RustRule } from '../rule.ts';

export const pyo3: RustRule = {
  name: 'PyO3',
  ...crates('pyo3 pyo3-build-config', 'maturin'),
  entries: [{ decorators: words('pyfunction pymodule pyclass') }],
  inertDecorators: words('pyo3 FromPyObject IntoPyObject IntoPyObjectRef'),
};
