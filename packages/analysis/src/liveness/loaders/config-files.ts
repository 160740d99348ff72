// A config file shows a tool or a host that no manifest or script need name.

import type { Graph } from '../../graph/graph.ts';
import { words } from '../../languages/framework-rule.ts';
import type { LanguageContext, Loader } from '../../languages/support.ts';
import { globMatcher } from '../../repository/globs.ts';
import { baseName, foldersAbove } from '../../repository/paths.ts';
import type { SourceFile } from '../../resolve/program.ts';
import type { Liveness } from '../liveness.ts';

/** In any folder, these say that a host takes the folder for a unit of its own. */
const DESCRIPTOR =
  /^(?:__)?(?:manifest|plugin|add-?on|extension|module|metadata|function)s?(?:__)?\.(?:json|ya?ml|xml|txt|toml|cfg|ini|py)$/;
/** In a project's root, any of these may be a tool's. */
const SETTINGS = /^\.?[\w-]+\.(?:jsonc?|json5|ya?ml|cfg|ini)$|\.toml$|\.(?:config|conf)\.\w+$|^\.[\w-]+rc(?:\.\w+)?$/;

const MAX_CONFIG_LENGTH = 30_000;

/** The files of editors, forges, linters, bots, databases and hosts that only run a command or a container. */
const isPlain = globMatcher(
  words(`
    {,docker-}compose*.y{,a}ml docker*.y{,a}ml .gitlab-ci.yml .travis.yml {,.}appveyor.yml azure-pipelines*.yml .drone.yml
    .woodpecker.y{,a}ml .cirrus.yml bitbucket-pipelines.yml cloudbuild*.{yaml,yml,json} buildspec*.yml appspec.yml
    Taskfile*.y{,a}ml {,.}lefthook.y{,a}ml .pre-commit-{config,hooks}.yaml .gitpod.yml .stackblitzrc sandbox.config.json .devcontainer.json devbox.json
    {,.}mise.toml .envrc .{bash,zsh,vim,nvm,shellcheck,python}rc .ignorerc
    {,.}codecov.y{,a}ml .coveralls.yml .codeclimate.y{,a}ml .codacy.y{,a}ml .deepsource.toml .coderabbit.y{,a}ml qodana.y{,a}ml
    .sourcery.yaml .mergify.yml {,.}renovate{,rc}{,.json,.json5} .all-contributorsrc .imgbotconfig {,.}crowdin.y{,a}ml
    .markdownlint* .yamllint* .hadolint.y{,a}ml {,.,_}typos.toml .codespellrc {,.}cspell.* .vale.ini {,.}lychee.toml .lycheeignore
    {,.}taplo.toml {,.}dprint.json{,c} .editorconfig* .ecrc .gitleaks.toml .trivy* .snyk .semgrep* .licenserc* REUSE.toml
    {,.}cliff.toml .cz.{toml,json,yaml} .czrc .bumpversion.{cfg,toml} {,.}release-please* .releaserc* .versionrc* .goreleaser*
    {,.}readthedocs.y{,a}ml _config.yml book.toml action.y{,a}ml funding.json CITATION* publiccode.yml .asf.yaml
    fly*.toml render.y{,a}ml railway.{json,toml} nixpacks.toml heroku.yml app.json captain-definition skaffold.y{,a}ml
    snapcraft.y{,a}ml nfpm.y{,a}ml .air*.toml .replit .mcp.json opencode.json{,c} .aider* .cursor* reforge*.{toml,json}
    {openapi,swagger,asyncapi}*.{json,yml,yaml} *.{postman_*,schema,lock,example,sample,template,dist}.* *-lock.*
    {,.}{env,config,settings,secrets}{,.*,-*,_*}.{json,yml,yaml,toml,ini,cfg}`),
);

export function configLoaders({ tree, projects, files }: LanguageContext, graph: Graph, liveness: Liveness): Loader[] {
  const roots = new Set(projects.length > 0 ? projects.map(({ root }) => root) : ['']);
  const manifests = new Set(graph.projects.map(({ manifest }) => manifest));
  const folders = new Set(files.flatMap(({ path }) => foldersAbove(path)));
  const reaches = (file: SourceFile) => !liveness.isImportedByLiveCode(file);
  return [...folders].flatMap((folder) =>
    tree.filesIn(folder).flatMap((path) => {
      const name = baseName(path);
      const isDescriptor = DESCRIPTOR.test(name) && (name.startsWith('__') || !name.endsWith('.py'));
      const isConfig = isDescriptor || (roots.has(folder) && SETTINGS.test(name));
      if (!isConfig || isPlain(name) || manifests.has(path)) return [];
      // What the code reads is its own data, and so is what is too long to be written by hand.
      if (
        !isDescriptor &&
        (liveness.fileNames.isInString(name) || graph.mentions.textOf(path).length > MAX_CONFIG_LENGTH)
      )
        return [];
      return { name, evidence: 'it may be the config of a tool or a host', folder, ...(!isDescriptor && { reaches }) };
    }),
  );
}
