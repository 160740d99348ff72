// Reads the commands of Dockerfiles and compose files.
import { attempt } from '@reforge/host';
import { asList, asTable, asText, valueAt } from '../../projects/loose-data.ts';
import { type Script, wordSet } from '../script.ts';
import { parsed, type Reader, textsOf, yamlOf } from './source.ts';

type Run = Script['run'];

/** Images whose commands are a server's own options, and see none of the project's code. */
const SERVER_IMAGES =
  wordSet(`adminer alertmanager azurite caddy cassandra certbot clickhouse clickhouse-server cloudflared
  cockroach consul dynamodb-local elasticsearch etcd grafana influxdb jaeger kafka keycloak kibana localstack loki mailhog
  mailpit mariadb mc meilisearch memcached minio mongo mysql nats neo4j nginx ollama opensearch pgvector postgis postgres
  prometheus promtail qdrant rabbitmq redis redis-stack redpanda tempo timescaledb traefik valkey vault zookeeper`);

export const dockerfile: Reader = (source) => {
  const scripts: Script[] = [];
  const variables = new Map<string, string>();
  let stage: { cd: string[]; entrypoint?: Run; command?: Run } = { cd: [] };
  const add = (run: Run) => scripts.push({ run, folder: source.project, cd: stage.cd, variables });
  const endStage = () => startOf(stage.entrypoint, stage.command).forEach(add);
  for (const [keyword, rest] of parsed(source, instructionsIn) ?? []) {
    if (keyword === 'FROM') {
      endStage();
      stage = { cd: [] };
    } else if (keyword === 'WORKDIR')
      stage.cd = [rest.replace(/^(?![/$])/, stage.cd.length > 0 ? `${stage.cd}/` : '/')];
    else if (keyword === 'RUN') add(formOf(rest));
    else if (keyword === 'HEALTHCHECK') add(formOf(rest.replace(/^(?:CMD\s+|NONE)/i, '')));
    else if (keyword === 'ENTRYPOINT') stage.entrypoint = formOf(rest);
    else if (keyword === 'CMD') stage.command = formOf(rest);
    else if (keyword === 'ENV' || keyword === 'ARG') {
      for (const [, name, quoted, plain] of rest.matchAll(/\b(\w+)=(?:"([^"]*)"|(\S+))/g)) {
        variables.set(name!, quoted ?? plain!);
      }
    }
  }
  endStage();
  return scripts;
};

/** Each keyword, with what follows its options. */
function instructionsIn(text: string): [string, string][] {
  const lines = text.split('\n').values();
  const instructions: [string, string][] = [];
  let pending = '';
  for (const line of lines) {
    if (/^\s*(?:#|$)/.test(line)) continue;
    const isContinued = line.trimEnd().endsWith('\\');
    pending += isContinued ? `${line.trimEnd().slice(0, -1)} ` : line;
    if (isContinued) continue;
    let [, keyword = '', rest = ''] = /^(\w+)\s+(?:--\S+\s+)*(.*)/.exec(pending.trim()) ?? [];
    pending = '';
    const end = /(?<!<)<<-?["']?([A-Za-z_]\w*)/.exec(rest)?.[1];
    if (end !== undefined) {
      const body: string[] = [];
      for (let next = lines.next(); !next.done && next.value.trim() !== end; next = lines.next()) body.push(next.value);
      rest = (/^<<\S+(?: (?:ba)?sh)?$/.test(rest) ? body : [rest, ...body, end]).join('\n');
    }
    instructions.push([keyword.toUpperCase(), rest]);
  }
  return instructions;
}

function formOf(text: string): Run {
  return text.startsWith('[') ? (attempt(() => textsOf(JSON.parse(text))) ?? text) : text;
}

/** A container's command is the arguments of its entry point. One that is a script most often ends by running them. */
function startOf(entrypoint: Run | undefined, command: Run | undefined): Run[] {
  if (!entrypoint?.length || !command) return [entrypoint ?? [], command ?? []];
  const [first, second] = [entrypoint, command].map((it) => (typeof it === 'string' ? it : it.map(quoted).join(' ')));
  return [`${first} ${second}`, ...(/entrypoint/.test(first!) && /\s/.test(second!) ? [command] : [])];
}

function quoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

export const composeFile: Reader = (source) =>
  Object.values(asTable(yamlOf(source).services)).flatMap((service) => {
    const { build, image, entrypoint, command, healthcheck, working_dir } = asTable(service);
    if (
      !build &&
      SERVER_IMAGES.has(
        asText(image)
          .replace(/^.*\//, '')
          .replace(/[:@].*/, ''),
      )
    )
      return [];
    const context = asText(valueAt(build, 'context') ?? build);
    const place = context ? { folder: source.folder, cd: [context] } : { folder: source.project, cd: [] };
    const runOf = (value: unknown) =>
      typeof value === 'string' ? value.replaceAll('$$', '$') : value ? asList(value).map(String) : undefined;
    const [form, ...check] = textsOf(valueAt(healthcheck, 'test'));
    return [...startOf(runOf(entrypoint), runOf(command)), form === 'CMD' ? check : (check[0] ?? form ?? '')].map(
      (run) => ({ run, folder: place.folder, cd: [...place.cd, ...textsOf(working_dir)] }),
    );
  });
