#!/usr/bin/env node
// The reforge command.
import module from 'node:module';
import { tuneEngine } from '@reforge/host/internal';

// Node 22 and later can cache compiled code, but only that of modules loaded after this call.
(module as { enableCompileCache?(): unknown }).enableCompileCache?.();
const { main } = await import('./main.ts');
// After the modules have loaded: a change of flags would void Node's own cache of compiled code.
tuneEngine();
process.exitCode = await main(process.argv.slice(2));
