// What the overviews of a repository know of Rust.
import { type Overview, SLASH_COMMENTS } from '../contract/overview.ts';
import { readManifests } from './manifests.ts';

export const overview: Overview = {
  ecosystem: 'cargo',
  listDependencies: (tree) =>
    readManifests(tree)
      .flatMap(({ dependencies }) => dependencies)
      .map(({ name, packageName, root, isConfigured: _, ...rest }) => ({
        name: packageName,
        ...rest,
        ...(name !== packageName && { alias: name }),
        ...(typeof root === 'string' && { local: true }),
      })),
  lockFiles: { 'Cargo.lock': 'cargo check' },
  docs: {
    manifest: 'Cargo.toml',
    packageFiles: (folder) => ['/lib.rs', '/mod.rs', '/src/lib.rs', '.rs'].map((it) => folder + it),
  },
  programKinds: {
    'web service': 'axum actix_web rocket warp tonic poem',
    'web frontend': 'yew leptos dioxus',
    'desktop app': 'tauri iced egui eframe gtk bevy',
    cli: 'clap structopt argh lexopt pico_args xflags ratatui',
  },
  weakSigns: [],
  libraries: 'importable',
  fileNames: { library: /^lib\.rs$/, chore: /^build\.rs$/ },
  indexNames: ['mod'],
  comments: SLASH_COMMENTS,
  decorator: /^\s*#!?(?=\[)/,
};
