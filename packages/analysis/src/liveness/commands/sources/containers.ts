// Reads the commands of Dockerfiles and compose files.
import { attempt } from '@reforge/host/internal';
import { dialectOf } from '@reforge/parser/internal';
import { asList, asTable, asText, valueAt, valuesOf } from '../../../base/loose-data.ts';
import { baseName, joinPath } from '../../../base/paths.ts';
import type { Reader, Repo, Script, Source } from '../../../graph/toolchain.ts';
import { hostImage, isServerImage, mountedPath } from '../images.ts';
import { absolute } from '../script.ts';
import { parsed, textsOf, yamlOf } from './source.ts';

type Run = Script['run'];

/** What a compose file says of how an image starts. */
interface Start {
  entrypoint?: Run | undefined;
  command?: Run | undefined;
  isMounted?: boolean;
  mounts?: string[];
  folder?: string;
}

interface Instruction {
  keyword: string;
  options: string;
  rest: string;
}

interface Stage {
  image: string;
  cd: string[];
  /** The folders of the repository that it has, or that what it has was built from. */
  copied: string[];
  entrypoint?: Run | undefined;
  command?: Run | undefined;
}

const ARCHIVE_OR_FOLDER = /(?:^|\/)\.?[^./]*$|\.(?:\.?|\*|whl|[jw]ar|wasm|so|zip|t?gz)$/;
const mayHoldCode = (path: string) => ARCHIVE_OR_FOLDER.test(path) || dialectOf(path) !== undefined;

export const dockerfile: Reader = (source) => imageScripts(source);

/** Until something is copied in, an image has none of the project to run. With `start`, gives only how it starts. */
function imageScripts(source: Source, start?: Start): Script[] {
  let hasProject = false;
  const scripts: Script[] = [];
  const variables = new Map<string, string>();
  const stages = new Map<string, Stage>();
  let stage: Stage = { image: '', cd: [], copied: [] };
  // A project's main image is made to run it, so what is not copied in is mounted.
  const isMain = !start && source.folder === source.project && /^[A-Za-z]+$/.test(baseName(source.file));
  const add = (run: Run, seesProject = hasProject && !start) => {
    if (seesProject) scripts.push({ run, folder: source.project, cd: stage.cd, variables });
  };
  const endStage = () => {
    if (start?.folder) stage.cd = [start.folder];
    if (start?.entrypoint) Object.assign(stage, { entrypoint: start.entrypoint, command: undefined });
    stage.command = start?.command ?? stage.command;
    if (hostOf(source, stage) !== undefined) return;
    for (const run of startOf(source, stage.entrypoint, stage.command))
      add(run, hasProject || isMain || start?.isMounted === true);
  };
  for (const { keyword, options, rest } of parsed(source, instructionsIn) ?? []) {
    const copies = (keyword === 'COPY' || keyword === 'ADD') && !options.includes('--from=');
    hasProject ||= copies || /--mount=(?!\S*type=(?!bind))/.test(options) || rest.includes('git clone');
    if (keyword === 'FROM') {
      // Only the last stage is started as a compose file says.
      if (!start) endStage();
      const [written = '', , alias] = rest.split(/\s+/);
      const image = written.replace(/\$\{?(\w+)\}?/g, (all, name: string) => variables.get(name) ?? all);
      const base = stages.get(image);
      stage = { image, ...base, cd: [], copied: [...new Set(base?.copied)] };
      if (alias) stages.set(alias, stage);
    } else if (keyword === 'COPY' || keyword === 'ADD') {
      if (hasProject) stage.copied.push(...copiedFolders(source, formOf(rest), copies));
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
  return [...scripts, ...hostScripts(source, stage, [...stage.copied.map(absolute), ...(start?.mounts ?? [])])];
}

function hostOf(repo: Repo, { image, entrypoint, command }: Omit<Stage, 'cd' | 'copied'>): string | undefined {
  return entrypoint?.length ? undefined : hostImage(repo, image, command);
}

function hostScripts(source: Source, stage: Omit<Stage, 'cd' | 'copied'>, paths: readonly string[]): Script[] {
  const host = hostOf(source, stage);
  return host === undefined ? [] : [...new Set(paths)].map((given) => ({ run: [host], folder: '', given }));
}

/** What is not found in the repository was built, and may hold any of the project. */
function copiedFolders({ tree, folder, project }: Source, operands: Run, isFromContext: boolean): string[] {
  const paths = (typeof operands === 'string' ? operands.split(/\s+/) : operands).slice(0, -1);
  return paths
    .filter((it) => mayHoldCode(it) && !it.startsWith('<<'))
    .flatMap((path) => {
      const places = isFromContext && !/^[./]*$/.test(path) ? [folder, project].map((it) => joinPath(it, path)) : [];
      if (!path.includes('.') && places.some((it) => tree.has(it))) return [];
      return places.find((it) => tree.hasFolder(it)) ?? project;
    });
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
  const services = valuesOf(yamlOf(source).services).map(asTable);
  const built = new Set(services.filter(({ build }) => build).map(({ image }) => image));
  return services.flatMap((service) => {
    const { build, entrypoint, command, healthcheck, working_dir, volumes } = service;
    const image = asText(service.image);
    if (!build && isServerImage(image)) return [];
    const sources = asList(volumes).map((it) => asText(valueAt(it, 'source') ?? it));
    const isMounted = sources.some((it) => /^[.$]/.test(it) && mayHoldCode(it));
    const mounts = sources.flatMap((it) => mountedPath(it) ?? []).map((it) => absolute(joinPath(source.folder, it)));
    const start = {
      entrypoint: runOf(entrypoint),
      command: runOf(command),
      isMounted,
      mounts,
      folder: asText(working_dir),
    };
    if (!build && !built.has(image) && hostOf(source, { image, ...start }) !== undefined)
      return hostScripts(source, { image, ...start }, mounts);
    // An official image has a plain name. Any other may be the project's own, built elsewhere.
    const isOfficial = /^[\w.-]+(?:[:@]|$)/.test(image) && !built.has(image) && !image.endsWith(':latest');
    // Where a service lists no volumes, a file that overrides this one may.
    if (isOfficial && !isMounted && volumes) return [];
    const context = asText(valueAt(build, 'context') ?? build);
    const folder = context ? source.folder : source.project;
    const cd = [context, ...textsOf(working_dir)];
    const [form, ...check] = textsOf(valueAt(healthcheck, 'test'));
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
