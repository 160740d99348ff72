// The rules of Python's frameworks and tools.
import type { FrameworkRule } from '../../../graph/framework-rule.ts';
import { airflow } from './airflow.ts';
import { alembic } from './alembic.ts';
import { ansible } from './ansible.ts';
import { asv } from './asv.ts';
import { awsLambda } from './aws-lambda.ts';
import { azureFunctions } from './azure-functions.ts';
import { behave } from './behave.ts';
import { blender } from './blender.ts';
import { celery } from './celery.ts';
import { chalice } from './chalice.ts';
import { click } from './click.ts';
import { dagster } from './dagster.ts';
import { dash } from './dash.ts';
import { discord } from './discord.ts';
import { django } from './django.ts';
import { djangoRestFramework } from './django-rest-framework.ts';
import { fastapi } from './fastapi.ts';
import { flask } from './flask.ts';
import { frappe } from './frappe.ts';
import { gradio } from './gradio.ts';
import { gtk } from './gtk.ts';
import { homeAssistant } from './home-assistant.ts';
import { jinja } from './jinja.ts';
import { kivy } from './kivy.ts';
import { locust } from './locust.ts';
import { marshmallow } from './marshmallow.ts';
import { mkdocs } from './mkdocs.ts';
import { odoo } from './odoo.ts';
import { pluggy } from './pluggy.ts';
import { ply } from './ply.ts';
import { pydantic } from './pydantic.ts';
import { pydanticToTypeScript } from './pydantic-to-typescript.ts';
import { pyramid } from './pyramid.ts';
import { pytest } from './pytest.ts';
import { qt } from './qt.ts';
import { restrictedPython } from './restricted-python.ts';
import { scrapy } from './scrapy.ts';
import { servers } from './servers.ts';
import { sphinx } from './sphinx.ts';
import { sqlalchemy } from './sqlalchemy.ts';
import { streamlit } from './streamlit.ts';
import { textual } from './textual.ts';
import { tkinter } from './tkinter.ts';
import { toolFiles } from './tool-files.ts';
import { tornado } from './tornado.ts';
import { wagtail } from './wagtail.ts';
import { wtforms } from './wtforms.ts';
import { zopeInterface } from './zope-interface.ts';

export const FRAMEWORKS: readonly FrameworkRule[] = [
  airflow,
  alembic,
  ansible,
  asv,
  awsLambda,
  azureFunctions,
  behave,
  blender,
  celery,
  chalice,
  click,
  dagster,
  dash,
  discord,
  djangoRestFramework,
  django,
  fastapi,
  flask,
  frappe,
  gradio,
  gtk,
  homeAssistant,
  jinja,
  kivy,
  locust,
  marshmallow,
  mkdocs,
  odoo,
  pluggy,
  ply,
  pydantic,
  pydanticToTypeScript,
  pyramid,
  pytest,
  qt,
  restrictedPython,
  scrapy,
  servers,
  sphinx,
  sqlalchemy,
  streamlit,
  textual,
  tkinter,
  toolFiles,
  tornado,
  wagtail,
  wtforms,
  zopeInterface,
];
