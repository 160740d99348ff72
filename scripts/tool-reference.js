// Writes docs/tool-reference.md from the tools' own schemas. Needs a build.
// With --check it writes nothing, and fails if the page is out of date.
import fs from 'node:fs';
import { Toolbox } from '@reforge/tools/internal';

const PAGE = new URL('../docs/tool-reference.md', import.meta.url);
const COMMON = ['repo_path', 'max_tokens'];
const INTRODUCTION = `# Tool reference

Generated from the schemas that the server lists, by \`npm run generate\`. [Tools](tools.md) has the rules that all of them share, and leads to each one's results. Every tool also takes \`repo_path\` and \`max_tokens\`.
`;

const page = [INTRODUCTION, ...new Toolbox().list().map(sectionOf)].join('\n');
if (!process.argv.includes('--check')) {
  fs.writeFileSync(PAGE, page);
} else if (fs.readFileSync(PAGE, 'utf8') !== page) {
  console.error('docs/tool-reference.md is out of date. Run `npm run generate`.');
  process.exitCode = 1;
}

function sectionOf({ name, description, inputSchema: { properties, required }, annotations }) {
  const rows = Object.entries(properties)
    .filter(([argument]) => !COMMON.includes(argument))
    .map(([argument, schema]) => {
      const fallback = 'default' in schema ? `\`${JSON.stringify(schema.default)}\`` : '';
      return [
        `\`${argument}\``,
        typeOf(schema),
        required.includes(argument) ? 'required' : fallback,
        asText(schema.description ?? ''),
      ];
    });
  const table = [['argument', 'type', 'default', 'meaning'], ['---', '---', '---', '---'], ...rows];
  const effect = annotations.readOnlyHint ? 'Reads only.' : 'May write.';
  const lines = rows.length > 0 ? ['', ...table.map((cells) => `| ${cells.join(' | ')} |`)] : [];
  return [`## ${name}`, '', `${asText(description)} ${effect}`, ...lines, ''].join('\n');
}

function typeOf(schema) {
  if (schema.enum) return schema.enum.map((choice) => `\`${choice}\``).join(', ');
  return schema.type === 'array' ? `list of ${typeOf(schema.items)}` : (schema.type ?? 'any');
}

function asText(text) {
  return text.replace(/[\\|<>*[\]]/g, '\\$&');
}
