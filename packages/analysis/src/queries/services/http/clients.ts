// What is known of HTTP clients: their modules, and which of their calls send a request.
import { METHODS } from './frameworks.ts';

/** They run in a browser too, where a path alone goes to the page's own origin. */
export const BROWSER_CLIENTS = ['fetch', '$fetch', 'useFetch', 'axios', 'ky', 'ofetch', 'swr', '@angular/common/http'];

/** They call the application of their own project, without a network. Go's `httptest` may call any handler. */
export const TEST_CLIENTS = [
  'supertest',
  'fastapi.testclient',
  'starlette.testclient',
  'django.test',
  'rest_framework.test',
  'org.springframework.test.web',
  'io.ktor.server.testing',
];

/** The methods of an application that give such a client. */
export const TEST_CLIENT_FACTORIES = ['test_client'];

export const CLIENT_MODULES = [
  ...BROWSER_CLIENTS,
  ...TEST_CLIENTS,
  ...`node-fetch cross-fetch undici got superagent openapi-fetch k6/http @nestjs/axios requests httpx aiohttp locust net/http
      github.com/go-resty/resty okhttp3 java.net.http io.ktor.client org.springframework.web.client
      org.springframework.web.reactive.function.client reqwest`.split(/\s+/),
];

/** A number is the position of an argument. */
export interface RequestCall {
  url: number;
  /** Unless given, a `method` option decides, and then GET. `chain`: a call before or after it names the method. */
  method?: number | string;
  /** Its name is so common that it counts only on a known client. */
  needsClient?: boolean;
}

const SPRING_SUFFIXES = ['ForObject', 'ForEntity', 'ForLocation'];

export const REQUEST_CALLS: Record<string, RequestCall> = {
  ...Object.fromEntries(
    METHODS.flatMap((method) => {
      const lower = method.toLowerCase();
      const names = [method, lower, method[0] + lower.slice(1), ...SPRING_SUFFIXES.map((it) => lower + it)];
      return names.map((name) => [name, { url: 0, method }]);
    }),
  ),
  ...Object.fromEntries(
    ['fetch', '$fetch', 'useFetch', 'ofetch', 'axios', 'ky', 'got'].map((name) => [
      name,
      { url: 0, needsClient: true },
    ]),
  ),
  PostForm: { url: 0, method: 'POST', needsClient: true },
  request: { url: 1, method: 0 },
  stream: { url: 1, method: 0, needsClient: true },
  NewRequest: { url: 1, method: 0, needsClient: true },
  NewRequestWithContext: { url: 2, method: 1, needsClient: true },
  exchange: { url: 0, method: 1, needsClient: true },
  call_api: { url: 0, method: 1 },
  url: { url: 0, method: 'chain', needsClient: true },
  uri: { url: 0, method: 'chain', needsClient: true },
};

/** The options that hold a request's path, as generated clients write them too. */
export const URL_OPTIONS = ['url', 'path', 'uri', 'resource_path'];
/** The options, calls and fields that give a client its base. */
export const BASE_OPTIONS = ['baseURL', 'baseUrl', 'base_url', 'prefixUrl', 'rootUri', 'SetBaseURL'];

/** Words that say nothing of which service a setting or a folder means. */
export const GENERIC_WORDS = new Set(
  `api url uri addr address host hostname port base root endpoint origin service svc server backend app http https public
   internal vite next react vue nuxt expo env environ process meta import os config settings self this get path prefix
   default local localhost cluster rest v1 v2`.split(/\s+/),
);
