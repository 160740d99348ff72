// A config file shows a tool or a host that no manifest or script need name.
import { globMatcher } from '../../base/globs.ts';
import { baseName, foldersHolding } from '../../base/paths.ts';
import { words } from '../../graph/framework-rule.ts';
import type { Graph } from '../../graph/graph.ts';
import type { LanguageContext, Loader } from '../../graph/support.ts';
import type { Liveness } from '../liveness.ts';

/** In any folder, these say that a host takes the folder for a unit of its own. One that is code starts with `__`. */
const DESCRIPTOR = /^(?:__)?(?:manifest|plugin|add-?on|extension|module|metadata|function)s?(?:__)?\.\w+$/;
const DATA = /\.(?:json|ya?ml|xml|txt|toml|cfg|ini)$/;
/** In a project's root, any of these may be a tool's. */
const SETTINGS = /^\.?[\w-]+\.(?:jsonc?|json5|ya?ml|cfg|ini)$|\.toml$|\.(?:config|conf)\.\w+$|^\.[\w-]+rc(?:\.\w+)?$/;

const MAX_CONFIG_LENGTH = 30_000;

/** The files of editors, forges, linters, bots, databases and hosts that only run a command or a container. */
const isPlain = globMatcher(
  words(`
    {,docker-}compose*.y{,a}ml docker*.y{,a}ml .gitlab-ci.yml .travis.yml {,.}appveyor.yml azure-pipelines*.yml .drone.yml
    .woodpecker.y{,a}ml .cirrus.yml bitbucket-pipelines.yml cloudbuild*.{yaml,yml,json} buildspec*.yml appspec.yml
    process.{json,yml} Taskfile*.y{,a}ml {,.}lefthook.y{,a}ml .pre-commit-{config,hooks}.yaml .gitpod.yml .stackblitzrc sandbox.config.json .devcontainer.json devbox.json
    {,.}mise.toml .envrc .{bash,zsh,vim,nvm,shellcheck}rc .ignorerc
    {,.}codecov.y{,a}ml .coveralls.yml .codeclimate.y{,a}ml .codacy.y{,a}ml .deepsource.toml .coderabbit.y{,a}ml qodana.y{,a}ml
    .sourcery.yaml .mergify.yml {,.}renovate{,rc}{,.json,.json5} .all-contributorsrc .imgbotconfig {,.}crowdin.y{,a}ml
    .markdownlint* .yamllint* .hadolint.y{,a}ml {,.,_}typos.toml .codespellrc {,.}cspell.* .vale.ini {,.}lychee.toml .lycheeignore
    {,.}taplo.toml {,.}dprint.json{,c} .editorconfig* .ecrc .gitleaks.toml .trivy* .snyk .semgrep* .licenserc* REUSE.toml
    {,.}cliff.toml .cz.{toml,json,yaml} .czrc .bumpversion.{cfg,toml} {,.}release-please* .releaserc* .versionrc* .goreleaser*
    {,.}readthedocs.y{,a}ml _config.yml book.toml action.y{,a}ml funding.json CITATION* publiccode.yml .asf.yaml
    fly*.toml render.y{,a}ml railway.{json,toml} nixpacks.toml heroku.yml app.json captain-definition skaffold.y{,a}ml
    snapcraft.y{,a}ml nfpm.y{,a}ml .air*.toml .replit .mcp.json opencode.json{,c} .aider* .cursor* reforge*.{toml,json}
    .copier-answers*.y{,a}ml .cruft.json .rubocop*.yml .swiftlint.yml .sqlfluff* .ls-lint.yml .commitlintrc.{json,yml,yaml} .secretlintrc*
    .{htmlhint,pa11yci,lighthouse,remark,textlint,alex,ncu,jscpd,clang-format}{,rc}{,.json,.yml,.yaml} {,.}actionlint.y{,a}ml zizmor.yml .{hound,stickler,scrutinizer,restyled,pullapprove,kodiak,fossa,whitesource,pyup,lgtm,sonarcloud,styleci}.{yml,yaml,toml}
    {,.}{osv-scanner,gitguardian,checkov,grype,syft,socket,prek,committed,cog,knope,tbump,towncrier,treefmt,rumdl,tombi,stylua}.{toml,yml,yaml} .{sops,yamlfmt,spectral,redocly,gitbook}.y{,a}ml
    {,.}{transifex,weblate,localazy,lokalise,tolgee}{,rc}{,.json,.yml,.yaml} {catalog-info,artifacthub-*,Chart,values*,kustomization,helmfile,okteto,devfile,devspace,devenv,process-compose,mprocs}.y{,a}ml
    {prometheus,alertmanager,traefik,loki,promtail,otel-collector,filebeat,litestream,cloud-init,ngrok}*.{yml,yaml,toml} {ansible,haproxy}.cfg {php,pgbouncer,grafana,desktop}.ini
    {composer,global,appsettings*,codemeta,.zenodo,context7,glama,skills-lock,cgmanifest,lighthouserc,hacs,repository}.json {pubspec,codemagic,bitrise,wercker,codefresh,.semaphore,.packit,.cnb}.y{,a}ml
    .fvmrc seccomp*.json *[-_.]baseline.json {example,sample}.*
    {openapi,swagger,asyncapi}*.{json,yml,yaml} *.{postman_*,schema,lock,example,sample,template,dist}.* *-lock.*
    {,.}{env,config,settings,secrets}{,.*,-*,_*}.{json,yml,yaml,toml,ini,cfg}`),
);

/** Named for what it holds: records, a sample, a tool's output or a translation. */
const DATA_NAME =
  /(?:^|[-_])(?:data(?:set|base)?|db|dump|seeds?|fixtures?|mocks?|samples?|examples?|responses?|results?|reports?|output|stats|cache|backup|changelog|contributors|authors|sponsors|licenses|credentials|versions?|translations?)\.(?:json|ya?ml)$|^[a-z]{2}[-_][A-Z]{2}\.|^en\./;

/** What a file says of itself, if that is a format in which nothing finds code by convention. */
const DATA_CONTENT = [
  // Settings are a table, so a list is records.
  /^\s*\[\s*[[{"\]]|^(?:(?:#.*|---)?\r?\n)*- /,
  /^[ \t]*"?(?:openapi|swagger|asyncapi)"?: *["']?\d/m,
  /"\$schema": *"https?:\/\/json-schema\.org|"_postman_id"|"__export_format"|"type": *"(?:FeatureCollection|service_account|excalidraw)"/,
  // Google AI Studio describes an app so, and serves its index.html.
  /"requestFramePermissions":/,
  // Kubernetes only runs containers, and a web app's manifest names only pages and icons.
  /^kind: *(?:Deployment|Service|Ingress|ConfigMap|Secret|Pod|Job|CronJob|StatefulSet|DaemonSet|Namespace|PersistentVolume\w*)\s*$/m,
  /^(?![\s\S]*"manifest_version")[\s\S]*"(?:start_url|theme_color)":/,
];

function isData(name: string, text: string): boolean {
  if (!/\.(?:json|ya?ml)$/.test(name)) return false;
  return DATA_NAME.test(name) || DATA_CONTENT.some((it) => it.test(text.slice(0, MAX_CONFIG_LENGTH)));
}

export function configLoaders({ tree, projects, files }: LanguageContext, graph: Graph, liveness: Liveness): Loader[] {
  const roots = new Set(projects.length > 0 ? projects.map(({ root }) => root) : ['']);
  const manifests = new Set(graph.projects.map(({ manifest }) => manifest));
  const folders = foldersHolding(files);
  return [...folders].flatMap((folder) =>
    tree.filesIn(folder).flatMap((path) => {
      const name = baseName(path);
      const isDescriptor =
        name === 'Info.plist' || (DESCRIPTOR.test(name) && (name.startsWith('__') || DATA.test(name)));
      const isConfig = isDescriptor || (roots.has(folder) && SETTINGS.test(name));
      if (!isConfig || isPlain(name) || manifests.has(path)) return [];
      if (isData(name, graph.texts.read(path))) return [];
      // What the code reads is its own data, and so is what is too long to be written by hand.
      if (!isDescriptor && (liveness.fileNames.isInString(name) || graph.texts.read(path).length > MAX_CONFIG_LENGTH))
        return [];
      return {
        name,
        evidence: 'it may be the config of a tool or a host',
        folder,
        ...(!isDescriptor && { reaches: liveness.isUnimported }),
      };
    }),
  );
}
