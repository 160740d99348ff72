// What pytest collects and calls. It is always on, since a test need not import it.

import { Op, TOP_LEVEL } from '@reforge/parser/internal';
import { globMatcher } from '../../../base/globs.ts';
import { baseName } from '../../../base/paths.ts';
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import type { LanguageContext } from '../../../graph/support.ts';
import { collect } from '../test-roots.ts';
import { looksLikeTest } from '../testing.ts';

const CONFIGS = ['pyproject.toml', 'pytest.ini', '.pytest.ini', 'pytest.toml', 'setup.cfg', 'tox.ini'];
const HOOK = /^pytest(?:_\w+|mark)$/;
const SET_UP = /^(?:(?:setup|teardown)(?:_(?:module|class|method|function))?|collect_ignore(?:_glob)?)$/;

export const pytest: FrameworkRule = {
  name: 'pytest',
  covers: words(`pytest py.test pytest11 _pytest {,.}pytest.{ini,toml} nose nose2 nosetests
    pytest_{cov,mock,asyncio,xdist,timeout,randomly,random_order,sugar,env,dotenv,html,benchmark,rerunfailures,subtests,socket}
    pytest_{httpx,httpserver,httpbin,aiohttp,trio,twisted,tornado*,qt,xvfb,playwright,selenium,base_url,postgresql,redis,docker*}
    pytest_{freezegun,freezer,recording,vcr,snapshot,regressions,datadir,lazy_fixture*,factoryboy,order,ordering,dependency}
    pytest_{repeat,split,forked,instafail,clarity,icdiff,pretty,metadata,json_report,codspeed,memray,runner,watch*,testmon}
    pytest_{faulthandler,flake8,mypy*,black,isort,pylint,ruff,pep8,cache,check,retry,unordered,github_actions_annotate_failures,bdd,mpl}`),
  findRoots(context, graph, roots) {
    const isTestFile = globMatcher(configured(context, 'python_files'));
    const holdsTests = (file: SourceFile) => looksLikeTest(file) || isTestFile(baseName(file.path));
    const prefixes = [
      'test',
      'Test',
      ...configured(context, 'python_classes'),
      ...configured(context, 'python_functions'),
    ];
    const isCollected = globMatcher(prefixes.map((it) => (/[*?[]/.test(it) ? it : `${it}*`)));
    for (const file of context.files) {
      const hasTests = holdsTests(file);
      file.facts.definitions.forEach(({ name, kind, parent }, index) => {
        const symbol = file.firstSymbol + index;
        if (parent === TOP_LEVEL && HOOK.test(name)) roots.use(symbol, 'pytest calls it', hasTests ? 'test' : 'entry');
        else if (HOOK.test(name) || (hasTests && SET_UP.test(name))) roots.callBack(symbol, 'pytest calls it');
        const isData = kind === 'variable' && name.startsWith('test') && !isMade(file, index);
        if (hasTests && isCollected(name) && !isData) collect(symbol, graph, roots);
      });
    }
  },
};

/** A variable is a test only if it holds a function, and not data. */
function isMade({ facts, expressions }: SourceFile, index: number): boolean {
  const op = expressions.op(facts.definitions[index]!.value);
  return op !== Op.Outside && op !== Op.Instance;
}

/** The patterns of one of pytest's discovery options, from every config in the repository. */
function configured({ tree }: LanguageContext, option: string): string[] {
  const setting = new RegExp(String.raw`^${option}\s*[=:]\s*(\[[^\]]*\]|.*(?:\r?\n[ \t]+\S.*)*)`, 'm');
  return CONFIGS.flatMap((name) => tree.named(name)).flatMap(
    (path) => setting.exec(tree.read(path) ?? '')?.[1]?.match(/[\w*?.]+(?=["',\s\]]|$)/g) ?? [],
  );
}
