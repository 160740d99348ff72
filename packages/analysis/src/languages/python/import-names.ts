// The names under which a distribution is imported.
import { memoize } from '../../base/collections.ts';
import { normalName } from './requirements.ts';

/** Those that no rule below would give. */
const IRREGULAR = new Map(
  `attrs=attr beautifulsoup4=bs4 biopython=bio pillow=pil pillow-simd=pil scikit-learn=sklearn scikit-image=skimage
   opencv-python=cv2 opencv-python-headless=cv2 opencv-contrib-python=cv2 protobuf=google grpcio=grpc
   grpcio-tools=grpc_tools djangorestframework=rest_framework django-filter=django_filters mysqlclient=mysqldb
   mysql-connector-python=mysql pycryptodome=crypto pycryptodomex=cryptodome dnspython=dns pymupdf=fitz
   pymongo=bson,gridfs setuptools=pkg_resources matplotlib=mpl_toolkits,pylab gitpython=git ipython=ipython
   websocket-client=websocket pywin32=win32api,win32com,win32con,win32file,pywintypes,pythoncom
   djangorestframework-simplejwt=rest_framework_simplejwt django-cors-headers=corsheaders pyhamcrest=hamcrest
   django-oauth-toolkit=oauth2_provider django-crispy-forms=crispy_forms social-auth-app-django=social_django
   social-auth-core=social_core kafka-python=kafka pydispatcher=pydispatch pypydispatcher=pydispatch
   google-api-python-client=googleapiclient,apiclient discord-py=discord markdown-it-py=markdown_it
   pyqt5=pyqt5,sip wxpython=wx faiss-cpu=faiss pytorch=torch apache-airflow=airflow msgpack-python=msgpack
   python-telegram-bot=telegram newspaper3k=newspaper pdfminer-six=pdfminer paho-mqtt=paho ruamel-yaml=ruamel
   factory-boy=factory django-compressor=compressor django-simple-history=simple_history`
    .split(/\s+/)
    .map((entry) => entry.split('=') as [string, string]),
);

/** In lower case. Most of them are guesses, and at most a few are right. */
export const importNamesOf = memoize((distribution: string): readonly string[] => {
  const name = normalName(distribution);
  const bare = name.replace(/^python3?-|^py-?|-(?:python|py|binary|headless|cpu|gpu|sdk|client)$/g, '');
  const names = [name, bare].flatMap((it) => [it.replaceAll('-', '_'), it.replaceAll('-', '')]);
  return [...new Set([...names, ...(IRREGULAR.get(name)?.split(',') ?? [])])];
});
