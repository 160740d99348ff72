// SQLAlchemy maps each class that names a table, whether or not the code uses it.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { base, packages } from './patterns.ts';

export const sqlalchemy: FrameworkRule = {
  name: 'SQLAlchemy',
  enabledBy: packages('sqlalchemy SQLAlchemy flask_sqlalchemy sqlmodel'),
  covers: words('sqlalchemy sqlalchemy_* sqlmodel geoalchemy2'),
  entries: [{ kinds: ['field', 'method'], names: words('__tablename__ __table__') }],
  callbacks: [{ decorators: words('validates declared_attr directive reconstructor') }],
  inertDecorators: words('validates declared_attr directive reconstructor hybrid_property hybrid_method'),
  plainBases: words('TypeDecorator'),
  knownBases: [base('sqlalchemy flask_sqlalchemy', 'Model {,Declarative}Base', 'query* metadata registry _sa_*')],
};
