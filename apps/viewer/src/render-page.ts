// Joins a picture with the page's built script and styles, under a policy that lets nothing else load or run.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { harmless } from '@reforge/host/internal';
import { type Picture, portable } from '@reforge/workflows/internal';

/** The same folder from src/, from dist/ and from the bundle. */
const BUILT = new URL('../dist/page/', import.meta.url);

/** The repository's text is all in one block of JSON, which the script shows only as text. */
export function renderPage(picture: Picture): string {
  const script = fs.readFileSync(new URL('main.js', BUILT), 'utf8');
  const style = fs.readFileSync(new URL('style.css', BUILT), 'utf8');
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  const data = JSON.stringify(portable(picture), (_, value) => (typeof value === 'string' ? harmless(value) : value));
  // Cytoscape adds a style element of its own, which the policy would refuse, unless one has this id.
  return `<!doctype html>
<!-- reforge graph -->
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Reforge</title>
<style id="__________cytoscape_stylesheet">${style}</style>
</head>
<body>
<noscript>This page draws the graph with a script, and scripts are turned off.</noscript>
<script id="picture" type="application/json">${data.replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`;
}

function hashOf(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}
