// Reads the commands of Dockerfiles and compose files.
import { attempt } from '@reforge/host';
import { asList, asTable, asText, valueAt } from '../../projects/loose-data.ts';
import { joinPath } from '../../repository/paths.ts';
import { type Script, wordSet } from '../script.ts';
import { parsed, type Reader, type Source, textsOf, yamlOf } from './source.ts';

type Run = Script['run'];

/** What a compose file says of how an image starts. */
interface Start {
  entrypoint?: Run | undefined;
  command?: Run | undefined;
  isMounted?: boolean;
  folder?: string;
}

interface Instruction {
  keyword: string;
  options: string;
  rest: string;
}

/** Images whose commands are a server's own options, and see none of the project's code. */
const SERVER_IMAGES =
  wordSet(`adminer alertmanager azurite caddy cassandra certbot clickhouse clickhouse-server cloudflared
  cockroach consul dynamodb-local elasticsearch etcd grafana influxdb jaeger kafka keycloak kibana localstack loki mailhog
  mailpit mariadb mc meilisearch memcached minio mongo mysql nats neo4j nginx ollama opensearch pgvector postgis postgres
  prometheus promtail qdrant rabbitmq redis redis-stack redpanda tempo timescaledb traefik valkey vault zookeeper`);

export const dockerfile: Reader = (source) => imageScripts(source);

/** Until something is copied in, an image has none of the project to run. With `start`, gives only how it starts. */
function imageScripts(source: Source, start?: Start): Script[] {
  let hasProject = false;
  const scripts: Script[] = [];
  const variables = new Map<string, string>();
  let stage: { cd: string[]; entrypoint?: Run; command?: Run } = { cd: [] };
  const add = (run: Run, seesProject = hasProject && !start) => {
    if (seesProject) scripts.push({ run, folder: source.project, cd: stage.cd, variables });
  };
  const endStage = () => {
    if (start?.folder) stage.cd = [start.folder];
    const command = start?.command ?? (start?.entrypoint ? undefined : stage.command);
    for (const run of startOf(source, start?.entrypoint ?? stage.entrypoint, command))
      add(run, hasProject || start?.isMounted === true);
  };
  for (const { keyword, options, rest } of parsed(source, instructionsIn) ?? []) {
    const copies = (keyword === 'COPY' || keyword === 'ADD') && !options.includes('--from=');
    hasProject ||= copies || /--mount=(?!\S*type=(?!bind))/.test(options) || rest.includes('git clone');
    if (keyword === 'FROM') {
      // Only the last stage is started as a compose file says.
      if (!start) endStage();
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
}

function instructionsIn(text: string): Instruction[] {
  const lines = text.split('\n').values();
  const instructions: Instruction[] = [];
  let pending = '';
  for (const line of lines) {
    if (/^\s*(?:#|$)/.test(line)) continue;
    const isContinued = line.trimEnd().endsWith('\\');
    pending += isContinued ? `${line.trimEnd().slice(0, -1)} ` : line;
    if (isContinued) continue;
    let [, keyword = '', options = '', rest = ''] = /^(\w+)\s+((?:--\S+\s+)*)(.*)/.exec(pending.trim()) ?? [];
    pending = '';
    const end = /(?<!<)<<-?["']?([A-Za-z_]\w*)/.exec(rest)?.[1];
    if (end !== undefined) {
      const body: string[] = [];
      for (let next = lines.next(); !next.done && next.value.trim() !== end; next = lines.next()) body.push(next.value);
      rest = (/^<<\S+(?: (?:ba)?sh)?$/.test(rest) ? body : [rest, ...body, end]).join('\n');
    }
    instructions.push({ keyword: keyword.toUpperCase(), options, rest });
  }
  return instructions;
}

function formOf(text: string): Run {
  return text.startsWith('[') ? (attempt(() => textsOf(JSON.parse(text))) ?? text) : text;
}

/** A container's command is the arguments of its entry point. A base image's script most often ends by running them. */
function startOf({ tree }: Source, entrypoint: Run | undefined, command: Run | undefined): Run[] {
  if (!entrypoint?.length || !command) return [entrypoint ?? [], command ?? []];
  const [first, second] = [entrypoint, command].map((it) => (typeof it === 'string' ? it : it.map(quoted).join(' ')));
  const script = /[\w.-]{0,80}entrypoint[\w.-]*/.exec(first!)?.[0];
  return [`${first} ${second}`, script && tree.named(script).length === 0 ? command : []];
}

function quoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

export const composeFile: Reader = (source) => {
  const services = Object.values(asTable(yamlOf(source).services)).map(asTable);
  const built = new Set(services.filter(({ build }) => build).map(({ image }) => image));
  return services.flatMap((service) => {
    const { build, entrypoint, command, healthcheck, working_dir, volumes } = service;
    const image = asText(service.image);
    if (!build && SERVER_IMAGES.has(image.replace(/^.*\/|[:@].*/g, ''))) return [];
    const isMounted = asList(volumes).some((it) => /^[.$]/.test(asText(valueAt(it, 'source') ?? it)));
    // An official image has a plain name. Any other may be the project's own, built elsewhere.
    const isOfficial = /^[\w.-]+(?:[:@]|$)/.test(image) && !built.has(image) && !image.endsWith(':latest');
    if (isOfficial && !isMounted) return [];
    const context = asText(valueAt(build, 'context') ?? build);
    const folder = context ? source.folder : source.project;
    const cd = [context, ...textsOf(working_dir)];
    const [form, ...check] = textsOf(valueAt(healthcheck, 'test'));
    const start = { entrypoint: runOf(entrypoint), command: runOf(command), isMounted, folder: asText(working_dir) };
    const project = joinPath(source.folder, context);
    const file = joinPath(project, asText(valueAt(build, 'dockerfile')) || 'Dockerfile');
    const isAtHand = Boolean(build) && source.tree.has(file);
    const runs = isAtHand ? [] : startOf(source, start.entrypoint, start.command);
    const scripts = [...runs, form === 'CMD' ? check : (check[0] ?? form ?? '')].map((run) => ({ run, folder, cd }));
    return isAtHand ? [...scripts, ...imageScripts({ ...source, file, project }, start)] : scripts;
  });
};

function runOf(value: unknown): Run | undefined {
  if (typeof value === 'string') return value.replaceAll('$$', '$');
  return value ? asList(value).map(String) : undefined;
}
