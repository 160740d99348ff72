// What the use of a framework says about the kind of program, as data.

export type ProgramKind =
  'web service' | 'web frontend' | 'mobile app' | 'desktop app' | 'cli' | 'worker' | 'data pipeline';

export interface Framework {
  name: string;
  kind: ProgramKind;
}

/** By family and kind: the modules that are imported. A module stands for all below it. */
const MODULES: Record<string, Partial<Record<ProgramKind, string>>> = {
  javascript: {
    'web service':
      'express fastify koa hono @nestjs/common @hapi/hapi restify elysia @apollo/server @trpc/server @adonisjs/core',
    'web frontend':
      'react vue svelte @sveltejs/kit @angular/core next nuxt astro solid-js preact lit gatsby @remix-run/react',
    'mobile app': 'react-native expo @ionic/react @ionic/angular @capacitor/core',
    'desktop app': 'electron @tauri-apps/api',
    cli: 'commander yargs cac meow @oclif/core clipanion citty ink',
    worker: 'bullmq bull kafkajs amqplib @temporalio/worker',
  },
  python: {
    'web service': 'django flask fastapi starlette sanic tornado.web aiohttp.web litestar falcon bottle pyramid quart',
    'web frontend': 'streamlit gradio dash',
    'desktop app': 'PyQt5 PyQt6 PySide6 tkinter wx kivy',
    cli: 'click typer argparse fire docopt cleo',
    worker: 'celery rq dramatiq',
    'data pipeline': 'airflow dagster prefect luigi pyspark apache_beam scrapy torch tensorflow sklearn pandas',
  },
  go: {
    'web service': `github.com/gin-gonic/gin github.com/labstack/echo github.com/gofiber/fiber github.com/go-chi/chi
      github.com/gorilla/mux github.com/julienschmidt/httprouter google.golang.org/grpc net/http`,
    'desktop app': 'fyne.io/fyne github.com/wailsapp/wails',
    cli: 'github.com/spf13/cobra github.com/urfave/cli github.com/alecthomas/kong github.com/charmbracelet/bubbletea flag',
    worker: 'sigs.k8s.io/controller-runtime go.temporal.io/sdk github.com/hibiken/asynq',
  },
  jvm: {
    'web service': `org.springframework.web org.springframework.stereotype io.ktor.server io.micronaut.http io.quarkus
      io.javalin jakarta.ws.rs javax.ws.rs jakarta.servlet javax.servlet io.vertx.ext.web`,
    'mobile app': 'android androidx',
    'desktop app': 'javafx javax.swing',
    cli: 'picocli com.github.ajalt.clikt org.apache.commons.cli',
    'data pipeline': 'org.apache.spark org.apache.flink org.apache.beam',
  },
  rust: {
    'web service': 'axum actix_web rocket warp tonic poem',
    'web frontend': 'yew leptos dioxus',
    'desktop app': 'tauri iced egui eframe gtk bevy',
    cli: 'clap structopt argh lexopt pico_args xflags ratatui',
  },
};

/** Part of a standard library, and imported by programs of every kind. */
export const WEAK_SIGNS: ReadonlySet<string> = new Set(['net/http', 'flag', 'argparse', 'pandas']);

const FRAMEWORKS = new Map(
  Object.entries(MODULES).flatMap(([family, kinds]) =>
    Object.entries(kinds).flatMap(([kind, names]) =>
      names.split(/\s+/).map((name): [string, Framework] => [`${family} ${name}`, { name, kind: kind as ProgramKind }]),
    ),
  ),
);

export function frameworkOf(family: string, specifier: string): Framework | undefined {
  for (const { index } of specifier.matchAll(/[./:]|$/g)) {
    const framework = FRAMEWORKS.get(`${family} ${specifier.slice(0, index)}`);
    if (framework) return framework;
  }
  return undefined;
}
