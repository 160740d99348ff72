// What the overviews of a repository know of Go.
import type { FileTree } from '../../base/file-tree.ts';
import { type Declared, noteEntries, type Overview, SLASH_COMMENTS } from '../contract/overview.ts';
import { parseModFile } from './go-mod.ts';

export const overview: Overview = {
  ecosystem: 'go',
  listDependencies: (tree) => tree.named('go.mod').flatMap((file) => requirementsIn(tree, file)),
  lockFiles: { 'go.sum': 'go mod tidy', 'go.work.sum': 'go work sync' },
  docs: {
    packageFiles: (folder) => [`${folder}/doc.go`],
    packageComment: /^(?:Package|Command) /,
    directive: /^(?:go:|\+build)/,
  },
  programKinds: {
    'web service': `github.com/gin-gonic/gin github.com/labstack/echo github.com/gofiber/fiber github.com/go-chi/chi
      github.com/gorilla/mux github.com/julienschmidt/httprouter google.golang.org/grpc net/http`,
    'desktop app': 'fyne.io/fyne github.com/wailsapp/wails',
    cli: 'github.com/spf13/cobra github.com/urfave/cli github.com/alecthomas/kong github.com/charmbracelet/bubbletea flag',
    worker: 'sigs.k8s.io/controller-runtime go.temporal.io/sdk github.com/hibiken/asynq',
  },
  weakSigns: ['net/http', 'flag'],
  libraries: 'importable',
  fileNames: {},
  indexNames: [],
  comments: SLASH_COMMENTS,
  decorator: undefined,
};

function requirementsIn(tree: FileTree, file: string): Declared[] {
  const { requires = [], replacements, faults = [] } = tree.parse(file, parseModFile) ?? {};
  noteEntries(tree, file, 'not understood', faults);
  return requires
    .filter(({ version }) => version.startsWith('v'))
    .map(({ path, version, isIndirect }) => ({
      name: path,
      version,
      scope: 'runtime',
      file,
      ...(replacements?.has(path) && { local: true }),
      ...(isIndirect && { indirect: true }),
    }));
}
