// What each language's runtime and common libraries do with the names of things.
import type { SourceFile } from '../../graph/resolve/program.ts';

/** Calls are matched by the end of their dotted name; decorators and bases by their last part. */
export interface Conventions {
  /** Calls that read or write a value's fields by name. */
  serialisers: RegExp;
  /** Those of them that take the name of the value's type as well. */
  typeSerialisers: RegExp;
  /** Calls that make text of a value. */
  printers: RegExp;
  /** Whether that text has the names of a type and its fields, by the type's header and the start of the call. */
  printsNames(header: string, call: string): boolean;
  /** Outside calls that look at no names. Any other may. */
  blindCalls: RegExp;
  /** Members that list a value's fields. */
  fieldLists: RegExp;
  /** Members that give the name of a function or a type. */
  ownNames: RegExp;
  /** Members that give an enum's constants as text, or find one by it. */
  constantNames: RegExp;
  /** Decorators of a type or a field, and outside bases, that make something of the names of fields. */
  mapsFields: RegExp;
  /** Those that make something of the type's own name, such as that of a table. */
  mapsType: RegExp;
  /** Decorators that publish a function under its name. */
  registers: RegExp;
  /** Decorators of a function whose arguments and result are sent over the network. */
  routes: RegExp;
  /** In a declaration, what gives it another name for the outside, or hides it from there. */
  pinsName: RegExp;
  /** Methods that the runtime looks for on any object. */
  protocol: RegExp;
  /** Methods that libraries commonly call on an object that they are handed. */
  duckMethods: RegExp;
  /** Fields that common outside bases declare, so that a subclass which assigns one sets theirs. */
  baseFields: RegExp;
}

/** Matches the words, each a pattern, as the last parts of a dotted name. */
const oneOf = (words: string) => new RegExp(`(?:^|[.:])(?:${words.trim().split(/\s+/).join('|')})$`);
const allBut = (words: string) => new RegExp(`^(?!.*${oneOf(words).source})`);
const NONE = /(?!)/;
const ANY = /^/;
const LOGGING = String.raw`(?:\w*[lL]og\w*|console)\.\w+`;

const javascript: Conventions = {
  serialisers: oneOf(String.raw`stringify json send Object\.(?:keys|entries|assign|fromEntries|getOwnProperty\w+)
    ownKeys URLSearchParams`),
  typeSerialisers: NONE,
  printers: oneOf(String.raw`${LOGGING} inspect util\.format`),
  printsNames: (header, call) => call !== '' && /\bclass\b|\binterface\b|\btype\b|\benum\b/.test(header),
  blindCalls: oneOf(String.raw`push unshift add set get has delete includes indexOf concat fill splice map filter find
    forEach some every reduce sort then resolve reject bind call apply isArray freeze seal structuredClone Boolean String
    Number Error Map Set WeakMap Promise setTimeout setInterval use[A-Z]\w* set[A-Z]\w* memo forwardRef createContext
    expect toBe toBeInstanceOf toThrow\w* assert(?:\.\w+)? spyOn stub mock\w* Inject\w* forwardRef emit next of`),
  fieldLists: NONE,
  ownNames: /^name$/,
  constantNames: NONE,
  mapsFields: allBut(String.raw`Inject\w* Injectable Controller Module Global Component Directive Pipe Catch Resolver
    Processor Use[A-Z]\w* Api(?:Tags|BearerAuth) Optional ViewChild\w* ContentChild\w* HostBinding observable action
    computed state injectable inject singleton Service WebSocket\w+ SerializeOptions Roles`),
  mapsType: oneOf('Entity ViewEntity ChildEntity Schema Table ObjectType InputType ArgsType InterfaceType Model'),
  registers: oneOf('Query Mutation Subscription ResolveField FieldResolver GrpcMethod Expose Field Tool Output Input'),
  routes: oneOf('Get Post Put Patch Delete All MessagePattern EventPattern SubscribeMessage'),
  pinsName: /\b(?:name|tableName|collection): *["'`]|@(?:Entity|Table|\w+Type)\(["'`]/,
  protocol: /^(?:toJSON|toString|valueOf|then|handleEvent)$/,
  duckMethods: oneOf('write end pipe on emit close destroy next return log debug info warn error handle transform'),
  baseFields: oneOf(`name message stack cause errors code status statusCode length size state props context defaultProps
    displayName contextType observedAttributes id title hidden`),
};

const python: Conventions = {
  serialisers: oneOf(`dumps? safe_dump asdict vars dir fields jsonify jsonable_encoder DataFrame setattr
    getmembers from_object get_type_hints get_annotations`),
  typeSerialisers: oneOf(String.raw`(?:pickle|joblib|dill|torch)\.\w+`),
  printers: oneOf(`${LOGGING} print pprint pformat repr str format`),
  printsNames: (header) =>
    /@[\w.]*(?:dataclass|define|frozen|attrs?\.s)\b|NamedTuple|BaseModel|Enum\b|Flag\b/.test(header),
  blindCalls:
    oneOf(String.raw`append appendleft extend insert add put put_nowait get pop remove discard setdefault index
    count update isinstance issubclass super type len id hash bool int float list tuple set frozenset dict min max sum any all
    map join callable getattr hasattr cast replace astuple heappush insort partial raises assert\w+ object \w*Error
    Exception submit Thread gather run field Depends wraps update_wrapper`),
  fieldLists: /^(?:__dict__|__annotations__|__dataclass_fields__|__members__|_asdict|_fields)$/,
  ownNames: /^__(?:qual)?name__$/,
  constantNames: /^(?:name|_name_|__members__)$/,
  mapsFields:
    allBut(String.raw`dataclass define frozen s total_ordering final runtime_checkable unique NamedTuple \w*Enum
    \w*Flag \w*Error \w*Exception \w*Warning \w*TestCase Thread dict list set str int tuple type`),
  mapsType: oneOf('Model SQLModel Document'),
  registers:
    allBut(String.raw`property setter getter deleter cached_property \w*method abstract\w+ overload override final
    dataclass define frozen s total_ordering runtime_checkable unique \w*cache\w* wraps \w*contextmanager singledispatch
    register deprecated route get post put patch delete websocket middleware \w*handler (?:before|after|teardown)_\w+
    \w+_loader receiver listens_for connect on on_event \w+_required require_\w+ csrf_\w+ atomic api_view \w*validator
    validates \w+_serializer mark\.\w+ skip\w* patch\.\w+ given settings retry option argument pass_\w+ verify_\w+ n?jit`),
  routes: oneOf('route get post put patch delete api_view'),
  pinsName: /\b(?:name|db_table|__tablename__) *= *["']|\.(?:command|group|template_filter)\(["']/,
  protocol: /^__\w+__$/,
  duckMethods: oneOf(
    'write writelines read readline readinto flush close seek tell fileno keys items filter fit transform predict',
  ),
  baseFields: oneOf(`args name daemon errno strerror filename msg code status_code detail headers level formatter stream
    terminator prompt intro timeout request response data fields instance initial object queryset kwargs`),
};

const go: Conventions = {
  serialisers: oneOf(String.raw`Marshal\w* Unmarshal\w* Encode\w* Decode\w* \w*JSON \w*XML \w*YAML (?:Should)?Bind\w*
    BodyParser StructScan NamedExec\w* ValueOf TypeOf envconfig\.\w+ copier\.\w+ AutoMigrate
    \w*(?:db|DB|tx)\.(?:Get|Select|Find|First|Create|Save|Model|Updates)\w* Insert(?:One|Many)`),
  typeSerialisers: oneOf(
    String.raw`TypeOf AutoMigrate (?:xml|gob|rpc)\.\w+ \w*(?:db|DB|tx)\.(?:Find|First|Create|Model)`,
  ),
  printers: oneOf(String.raw`\w+f`),
  printsNames: (_, call) => /%[+#]v|%T/.test(call),
  blindCalls: ANY,
  fieldLists: NONE,
  ownNames: NONE,
  constantNames: NONE,
  mapsFields: NONE,
  mapsType: NONE,
  registers: oneOf('export wasmexport linkname'),
  routes: NONE,
  pinsName: /[` ]\w+:"[^",]/,
  protocol: /^(?:String|GoString|Error|Format|Unwrap|(?:Unm|M)arshal(?:JSON|Text|YAML|XML|Binary))$/,
  duckMethods: NONE,
  baseFields: NONE,
};

const jvm: Conventions = {
  serialisers:
    oneOf(String.raw`toJson\w* fromJson toJSON\w* parseObject writeValue\w* readValue convertValue valueToTree
    treeToValue writeObject marshal unmarshal dump loadAs copyProperties \w*ForObject \w*ForEntity reflection\w+`),
  typeSerialisers: oneOf('writeObject marshal'),
  printers: oneOf(String.raw`${LOGGING} print\w* format\w* append valueOf toString`),
  printsNames: (header) => /\b(?:record|enum|data class|data object)\b|@(?:Data|Value|ToString)\b/.test(header),
  blindCalls: ANY,
  fieldLists: /^(?:get(?:Declared)?Fields|getRecordComponents|(?:declaredM|m)emberProperties)$/,
  ownNames: /^(?:get(?:Simple|Canonical|Type)?Name|simpleName|qualifiedName|name)$/,
  constantNames: /^(?:name|valueOf|toString)$/,
  mapsFields: oneOf(String.raw`Entity Table Document Embeddable MappedSuperclass Column Id Serializable Json\w* Xml\w*
    ConfigurationProperties Data Value Getter Setter Builder SuperBuilder With Parameter Option ColumnInfo`),
  mapsType: oneOf('Entity Table Document XmlRootElement JsonTypeInfo Serializable WebService'),
  registers: oneOf(`Bean (?:Query|Mutation|Subscription|Schema|Batch)Mapping Dgs(?:Query|Mutation) Tool ShellMethod
    WebMethod JavascriptInterface ReactMethod Managed(?:Operation|Attribute) JsonProperty JsonGetter JsonSetter`),
  routes: oneOf(String.raw`\w+Mapping GET POST PUT PATCH DELETE Get Post Put \w+Listener`),
  pinsName:
    /@(?:field:|get:)?(?:JsonProperty|SerializedName|SerialName|Json|Table|Document|Bean)\((?:\w+ *= *)?"|@JsonIgnore\b|\btransient\b/,
  protocol: /^(?:toString|hashCode|equals|finalize|(?:read|write)(?:Object|Resolve|Replace))$/,
  duckMethods: NONE,
  baseFields: NONE,
};

const rust: Conventions = {
  serialisers: NONE,
  typeSerialisers: NONE,
  printers: NONE,
  printsNames: (header) => /\bDebug\b/.test(header),
  blindCalls: ANY,
  fieldLists: NONE,
  ownNames: NONE,
  constantNames: NONE,
  mapsFields:
    allBut(String.raw`cfg\S* allow\S* expect warn deny doc must_use deprecated repr non_exhaustive default Debug
    Clone Copy PartialEq Eq PartialOrd Ord Hash Default Error error from source From Into Deref DerefMut \w+Primitive
    Pod Zeroable Component Resource Event pin pin_project`),
  mapsType: oneOf('pyclass wasm_bindgen napi JsonSchema ToSchema SimpleObject Identifiable Insertable TS'),
  registers: oneOf(String.raw`no_mangle wasm_bindgen pyfunction pymodule napi command export proc_macro\w*`),
  routes: NONE,
  pinsName: /\b(?:rename|js_name|name|export_name) *= *"|\bskip\s*[,)]/,
  protocol: NONE,
  duckMethods: NONE,
  baseFields: NONE,
};

const BY_LANGUAGE: Record<SourceFile['language'], Conventions> = {
  typescript: javascript,
  javascript,
  python,
  go,
  java: jvm,
  kotlin: jvm,
  rust,
};

export function conventionsOf({ language }: SourceFile): Conventions {
  return BY_LANGUAGE[language];
}
