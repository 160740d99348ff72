// Askama and its like compile templates into Rust that calls back by name.
import { compiles, type RustRule } from '../rule.ts';

export const askama: RustRule = {
  name: 'Askama',
  ...compiles('askama askama_* rinja rinja_* yarte markup', 'html j2 jinja jinja2 hbs xml txt md svg'),
};
