// What the overviews of a repository know of Python.
import { AT_DECORATOR, type Overview } from '../contract/overview.ts';
import { listDependencies } from './dependency-list.ts';

export const overview: Overview = {
  ecosystem: 'pypi',
  listDependencies,
  lockFiles: {
    'poetry.lock': 'poetry lock',
    'uv.lock': 'uv lock',
    'pdm.lock': 'pdm lock',
    'Pipfile.lock': 'pipenv lock',
  },
  docs: {
    manifest: 'pyproject.toml',
    packageFiles: (folder) => [`${folder}/__init__.py`],
    directive: /^(?:coding[:=]|pylint|mypy|ruff|flake8|noqa|type:|pyright)/i,
    preamble: /"""[\s\S]*?(?:"""|$)/,
    scaffold: /\bDjango \d|django-admin|sphinx-quickstart/i,
  },
  programKinds: {
    'web service': 'django flask fastapi starlette sanic tornado.web aiohttp.web litestar falcon bottle pyramid quart',
    'web frontend': 'streamlit gradio dash',
    'desktop app': 'PyQt5 PyQt6 PySide6 tkinter wx kivy',
    cli: 'click typer argparse fire docopt cleo',
    worker: 'celery rq dramatiq',
    'data pipeline': 'airflow dagster prefect luigi pyspark apache_beam scrapy torch tensorflow sklearn pandas',
  },
  weakSigns: ['argparse', 'pandas'],
  libraries: 'published',
  fileNames: {
    program: /^__main__\.\w+$/,
    application: /^[wa]sgi\.\w+$/,
    library: /^__init__\.py$/,
    chore: /^setup\.py$/,
  },
  indexNames: ['__init__'],
  comments: {
    single: /#.*/,
    passage: /[rRuU]?"""[\s\S]*?"""|[rRuU]?'{3}[\s\S]*?'{3}|(?:[ \t]*#(?![![]).*\r?\n)+/,
    linesOf(passage) {
      const docString = /^[a-z]{0,2}("{3}|'{3}|"|')(.*)\1$/is.exec(passage)?.[2];
      return docString?.split(/\r\n?|\n/) ?? passage.split(/\r\n?|\n/).map((line) => line.replace(/^\s*#:?/, ''));
    },
  },
  decorator: AT_DECORATOR,
};
