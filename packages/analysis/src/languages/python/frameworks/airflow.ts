// Airflow runs every file of DAGs and plugins, and reads its local settings.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere, packages } from './patterns.ts';

export const airflow: FrameworkRule = {
  name: 'Airflow',
  enabledBy: packages('airflow apache-airflow'),
  // Its container image takes a subcommand for a command.
  covers: words(
    'airflow webserver scheduler triggerer apache_airflow_* airflow_provider_* airflow.cfg *webserver_config.py airflow_local_settings.py',
  ),
  entryFiles: anywhere('webserver_config.py airflow_local_settings.py'),
  runFiles: anywhere('dags/**/*.py plugins/*.py'),
  entries: [{ files: anywhere('dags/**/*.py'), kinds: ['variable'] }, { names: ['get_provider_info'] }],
};
