#!/usr/bin/env node
// The reforge-mcp command.
import module from 'node:module';
import { tuneEngine } from '@reforge/host/internal';

// Node 22 and later can cache compiled code, but only that of modules loaded after this call.
(module as { enableCompileCache?(): unknown }).enableCompileCache?.();
const { runServer } = await import('./main.ts');
// After the modules have loaded: a change of flags would void Node's own cache of compiled code.
tuneEngine();
await runServer(process.argv.slice(2));
