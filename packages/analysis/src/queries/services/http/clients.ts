// What is known of HTTP clients: what all have in common, with what each language lists.
import { byMethod } from '../../../languages/contract/routes.ts';
import type { HttpClient, RequestCall } from '../../../languages/contract/services.ts';
import { SERVICES } from '../model.ts';

export const CLIENTS = SERVICES.flatMap(({ clients }) => clients);
const listed = (list: (client: HttpClient) => readonly string[] | false | undefined) =>
  CLIENTS.flatMap((it) => list(it) || []);

export const CLIENT_MODULES = listed((it) => it.modules);
export const CLIENT_FACTORIES = listed((it) => it.factories);
export const FACTORY_MODULES = listed((it) => it.isFactory && it.modules);
export const BROWSER_CLIENTS = listed((it) => it.runs === 'in browser' && it.modules);
export const TEST_CLIENTS = listed((it) => it.runs === 'in process' && [...it.modules, ...(it.factories ?? [])]);
export const URL_OPTIONS = ['url', 'path', 'uri', ...listed((it) => it.urlOptions)];
export const BASE_OPTIONS = ['baseURL', 'baseUrl', 'base_url', ...listed((it) => it.baseOptions)];

export const REQUEST_CALLS = new Map<string, RequestCall>(
  [
    byMethod((name, method) => [name, { url: 0, method }]),
    byMethod((name, method) => [name.toLowerCase(), { url: 0, method }]),
    byMethod((_, method) => [method, { url: 0, method }]),
    { request: { url: 1, method: 0 } },
    ...CLIENTS.map(({ calls }) => calls ?? {}),
  ].flatMap(Object.entries),
);
export const RESPONSE_CALLS = new Set([...REQUEST_CALLS.keys(), 'json', ...listed((it) => it.responses)]);
