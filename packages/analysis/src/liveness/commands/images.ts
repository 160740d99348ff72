// Tells which container images start a program of their own, which may load the code that is put into them.
import { baseName } from '../../base/paths.ts';
import { wordSet } from '../../graph/framework-rule.ts';
import type { Repo, Script } from '../../graph/toolchain.ts';
import { belowTop, isKnown } from './script.ts';

/** Images whose commands are a server's own options, and see none of the project's code. */
const SERVERS = wordSet(`adminer alertmanager azurite caddy cassandra certbot clickhouse clickhouse-server cloudflared
  cockroach consul dynamodb-local elasticsearch etcd grafana haproxy httpd influxdb jaeger kafka keycloak kibana localstack
  logstash loki mailhog mailpit mariadb mc meilisearch memcached minio mongo mysql nats neo4j nginx ollama opensearch
  pgvector postgis postgres prometheus promtail qdrant rabbitmq redis redis-stack redpanda tempo timescaledb traefik valkey
  vault zookeeper`);

/** A word of the name of an image that holds only a system, a language, a toolchain or a server of static files. */
const PLAIN = wordSet(`scratch alpine busybox debian ubuntu centos fedora rockylinux almalinux amazonlinux oraclelinux
  archlinux opensuse photon ubi distroless chainguard wolfi baseimage buildpack devcontainers nix nanoserver servercore
  cuda pytorch tensorflow musl cross gcc ruby php perl dotnet elixir docker nginx caddy httpd static`);

/** These are named after a language too, and load a handler or an application from a place that they know. */
const HOST = /lambda|function|faas|serverless|openwhisk|nuclio|fnproject|gunicorn|uwsgi|passenger|onbuild/;

/** What is no program, and so must be meant for the image's own. */
const ARGUMENT = /^(?:-|(?:run|serve|server|start|dev|up|worker|build|generate|test)(?:\s|$))/;

/** Without its registry, tag and digest: `acme/runtime` for `ghcr.io/acme/runtime:3`. */
export function imageName(written: string): string {
  return written.replace(/^(?:[^/]*[.:$][^/]*|localhost)\/(?:library\/)?/, '').replace(/[:@].*/, '');
}

export function isServerImage(written: string): boolean {
  return SERVERS.has(baseName(imageName(written)));
}

/** The name of an image that is not plain, if its own entry point runs when it is given this command. */
export function hostImage({ patterns }: Repo, written: string, command: Script['run'] = ''): string | undefined {
  const name = imageName(written);
  const line = typeof command === 'string' ? command : command.join(' ');
  if (!name || !isKnown(name) || isServerImage(written) || (line && !ARGUMENT.test(line))) return undefined;
  return HOST.test(name) || !name.split(/[^a-z]+/).some((it) => PLAIN.has(it) || patterns.plainImage.test(it))
    ? name
    : undefined;
}

/** `k6` for `grafana/k6`, and `cypress` for `cypress/included`. A host's last word is only its language. */
export function toolIn(name: string): string {
  return HOST.test(name) ? name : baseName(name.replace(/\/(?:included|runtime|runner|cli|base|server|core|app)$/, ''));
}

/** What a volume such as `./src:/app:ro` mounts, unless that is a named volume or lies elsewhere on the machine. */
export function mountedPath(volume: string): string | undefined {
  const path = volume.replace(/^\$\{?PWD\}?/, '.').split(':')[0]!;
  return path.startsWith('.') || belowTop(path) !== undefined ? path : undefined;
}
