// The types of the standard library's commonest functions, methods and fields. No other outside type is ever guessed.

/** Each line has a package or a type, some of its members, and what each of those gives. */
const TABLE = `
bytes NewBuffer NewBufferString = *bytes.Buffer
bytes NewReader = *bytes.Reader
context Background TODO WithValue = context.Context
context WithCancel WithTimeout WithDeadline = context.Context, context.CancelFunc
database/sql.DB Begin BeginTx = *sql.Tx, error
database/sql.DB Exec ExecContext = sql.Result, error
database/sql.DB Query QueryContext = *sql.Rows, error
database/sql.DB QueryRow QueryRowContext = *sql.Row
database/sql.Result LastInsertId RowsAffected = int64, error
database/sql.Tx Exec ExecContext = sql.Result, error
database/sql.Tx Query QueryContext = *sql.Rows, error
encoding/json Marshal MarshalIndent = []byte, error
errors New = error
fmt Errorf = error
fmt Sprint Sprintf Sprintln = string
io ReadAll = []byte, error
net/http Get Post = *http.Response, error
net/http NewRequest NewRequestWithContext = *http.Request, error
net/http.Client Do Get Post = *http.Response, error
net/http.Header Get = string
net/http.Request Context = context.Context
net/http.Request FormValue PathValue UserAgent Method Host RemoteAddr = string
net/http.Request Header = http.Header
net/http.Request URL = *url.URL
net/http.Response Body = io.ReadCloser
net/http.Response Header = http.Header
net/http.Response StatusCode = int
net/url Parse = *url.URL, error
net/url JoinPath = string, error
net/url QueryEscape PathEscape = string
net/url.URL Query = url.Values
net/url.URL String Hostname Host Path Scheme = string
net/url.Values Get Encode = string
os Getenv = string
os Open Create OpenFile CreateTemp = *os.File, error
os ReadFile = []byte, error
path Base Clean Dir Ext Join = string
path/filepath Base Clean Dir Ext Join = string
regexp MustCompile = *regexp.Regexp
strconv Atoi = int, error
strconv Itoa FormatInt FormatFloat Quote = string
strconv ParseBool = bool, error
strconv ParseFloat = float64, error
strconv ParseInt = int64, error
strconv ParseUint = uint64, error
strings Contains EqualFold HasPrefix HasSuffix = bool
strings Fields Split SplitN = []string
strings Index LastIndex Count = int
strings Join Repeat Replace ReplaceAll ToLower ToUpper Trim TrimLeft TrimPrefix TrimRight TrimSpace TrimSuffix = string
time Now Unix Date = time.Time
time Parse = time.Time, error
time Since Until = time.Duration
time.Time Add AddDate In UTC Truncate = time.Time
time.Time Format = string
time.Time Sub = time.Duration
time.Time Unix UnixMilli UnixNano = int64`;

const PATHS: Record<string, string> = { sql: 'database/sql', http: 'net/http', url: 'net/url' };

/** By `path.Name` or `path.Type.Name`. Named types are written as `{path}Name`. */
export const STANDARD_RESULTS: ReadonlyMap<string, string[]> = new Map(
  TABLE.trim()
    .split('\n')
    .flatMap((line) => {
      const [members, results] = line.split(' = ') as [string, string];
      const [owner, ...names] = members.split(' ');
      const types = results.replace(/(\w+)\./g, (_, name: string) => `{${PATHS[name] ?? name}}`).split(', ');
      return names.map((name) => [`${owner}.${name}`, types] as const);
    }),
);

/** Interfaces, maps and functions: a copy of one is as good as the original, and nil is its zero. */
export const STANDARD_REFERENCES =
  /^\{(?:context\}(?:Context|CancelFunc)|io\}\w*(?:Reader|Writer|Closer)|net\/http\}(?:ResponseWriter|Header|Handler)|net\/url\}Values|net\}Conn|database\/sql\}Result)$/;

/** What a framework hands to a handler by value is an interface. */
export const FRAMEWORK_CONTEXT = /^\{[^/}][^}]*\}(?:Context|Ctx)$/;
