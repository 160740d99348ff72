// The names that browsers, workers and the compiler supply beside those of `standard-names.ts`. The lists are fixed.
import { wordSet, words } from '../../graph/framework-rule.ts';

const PREFIXES = words(`HTML SVG RTC GPU CSS DOM IDB MIDI XML XPath WebGL WEBGL_ EXT_ OES_ GL[a-z] Web[A-Z] Media[A-Z]
  Audio[A-Z] Video[A-Z] Canvas[A-Z] Performance Payment[A-Z] Speech FileSystem Readable
  Writable Navigat PublicKey Authenticat ServiceWorker Gamepad Aes Rsa Ec[Kd] Hmac on[a-z]+$`);
const SUFFIXES = words(
  'Event EventMap Init Options Callback Constructor Iterator Node Descriptor Decorator(?:Context)?',
);
/** Most of the web's names come in families. A repository's own names can look the same. */
export const PLATFORM_FAMILIES = new RegExp(`^(?:${PREFIXES.join('|')})|[a-z](?:${SUFFIXES.join('|')})$`);

export const PLATFORM_NAMES = wordSet(
  `ANGLE_instanced_arrays ARIAMixin AacBitstreamFormat AacEncoderConfig AbstractRange AbstractWorker AddressErrors
    Algorithm AlgorithmIdentifier AlignSetting AllowSharedBufferSource AlphaOption Animatable Animation
    AnimationEffect AnimationFrameProvider AnimationPlayState AnimationReplaceState AnimationTimeline AppendMode
    ArrayBufferLike ArrayBufferTypes ArrayBufferView ArrayLike AsyncDisposable AsyncGenerator AsyncGeneratorFunction
    AsyncIterable AsyncIteratorObject AttestationConveyancePreference Attr Audio AutoFill AutoFillAddressKind
    AutoFillBase AutoFillContactField AutoFillContactKind AutoFillCredentialField AutoFillField AutoFillNormalField
    AutoFillSection AutoKeyword AutomationRate AvcBitstreamFormat AvcEncoderConfig Awaited BarProp Base64URLString
    BaseAudioContext BigInteger BinaryType BiquadFilterType BitrateMode BlobPart BlobPropertyBag Body BufferSource
    BuiltinIteratorReturn CDATASection COSEAlgorithmIdentifier Cache CacheStorage CallableFunction CanPlayTypeResult
    Capitalize CaretPosition ChannelCountMode ChannelInterpretation CharacterData ClassAccessorDecoratorResult
    ClassAccessorDecoratorTarget Client ClientRect ClientTypes Clients Clipboard ClipboardItem ClipboardItemData
    ClipboardItems CodecState ColorGamut ColorSpaceConversion Comment CompositeOperation CompositeOperationOrAuto
    CompressionFormat ComputedEffectTiming ComputedKeyframe ConcatArray Console ConstrainBoolean
    ConstrainBooleanOrDOMString ConstrainBooleanOrDOMStringParameters ConstrainBooleanParameters ConstrainDOMString
    ConstrainDOMStringParameters ConstrainDouble ConstrainDoubleRange ConstrainULong ConstrainULongRange
    ConstructorParameters CookieList CookieListItem CookieSameSite CookieStore CookieStoreManager Credential
    CredentialMediationRequirement CredentialPropertiesOutput CredentialsContainer CryptoKeyPair
    CustomElementRegistry CustomStateSet DataTransfer DataTransferItem DataTransferItemList DecoratorContext
    DecoratorMetadata DecoratorMetadataObject DedicatedWorkerGlobalScope DeviceMotionEventAcceleration
    DeviceMotionEventRotationRate DigitalCredential DirectionSetting DisplayCaptureSurfaceType Disposable
    DistanceModelType Document DocumentFragment DocumentOrShadowRoot DocumentReadyState DocumentTimeline
    DocumentType DocumentVisibilityState DoubleRange EffectTiming Element ElementCSSInlineStyle
    ElementContentEditable ElementInternals ElementTagNameMap EncodedAudioChunk EncodedAudioChunkMetadata
    EncodedAudioChunkType EncodedVideoChunk EncodedVideoChunkMetadata EncodedVideoChunkType EndOfStreamError
    EndingType EpochTimeStamp EventCounts EventListener EventListenerObject EventListenerOrEventListenerObject
    EventSource Exclude External Extract FileList FilePropertyBag FileReader FileReaderSync FillLightMode FillMode
    FlatArray Float32List FontDisplay FontFace FontFaceDescriptors FontFaceLoadStatus FontFaceSet
    FontFaceSetLoadStatus FontFaceSource FormDataEntryValue FragmentDirective FrameType FullscreenNavigationUI
    Generator GeneratorFunction GenericTransformStream Geolocation GeolocationCoordinates GeolocationPosition
    GeolocationPositionError GetHTMLOptions GlobalCompositeOperation GlobalEventHandlers HardwareAcceleration
    HashAlgorithmIdentifier HdrMetadataType Highlight HighlightRegistry HighlightType History HkdfParams IArguments
    IdleDeadline Image ImageBitmap ImageBitmapRenderingContext ImageBitmapRenderingContextSettings ImageBitmapSource
    ImageBufferSource ImageCapture ImageData ImageDataArray ImageDataPixelFormat ImageDataSettings ImageDecodeResult
    ImageDecoder ImageOrientation ImageSmoothingQuality ImageTrack ImageTrackList ImportAssertions ImportAttributes
    ImportMeta InputDeviceInfo InsertPosition InstanceType Int32List IntersectionObserver IntersectionObserverEntry
    Iterable IterationCompositeOperation IteratorObject IteratorResult IteratorReturnResult IteratorYieldResult
    JsonWebKey KHR_parallel_shader_compile KeyAlgorithm KeyFormat KeySystemTrackConfiguration KeyType KeyUsage
    Keyframe KeyframeEffect LargestContentfulPaint LatencyMode LineAlignSetting LineAndPositionSetting LinkStyle
    Location Lock LockInfo LockManager LockManagerSnapshot LockMode LoginStatus Lowercase MathMLElement
    MathMLElementTagNameMap MessageEventSource MessageEventTarget MimeType MimeTypeArray MutationObserver
    MutationRecord MutationRecordType NamedCurve NamedNodeMap NewableFunction NoInfer NodeFilter NodeList NodeListOf
    NonNullable Notification NotificationDirection NotificationPermission OVR_multiview2 OfflineAudioContext
    OffscreenCanvas OffscreenCanvasRenderingContext2D OffscreenRenderingContext OffscreenRenderingContextId Omit
    OmitThisParameter OnBeforeUnloadEventHandler OnBeforeUnloadEventHandlerNonNull OnErrorEventHandler
    OnErrorEventHandlerNonNull Option OptionalEffectTiming OptionalPostfixToken OptionalPrefixToken
    OpusBitstreamFormat OpusEncoderConfig OrientationLockType OrientationType OscillatorType OverSampleType
    OverconstrainedError PaintTimingMixin PanningModelType Parameters Partial Path2D PayerErrors Pbkdf2Params
    PeriodicWave PeriodicWaveConstraints PermissionName PermissionState PermissionStatus Permissions
    PhotoCapabilities PhotoSettings Pick PictureInPictureWindow PlaneLayout PlaybackDirection Plugin PluginArray
    PopoverTargetAttributes PositionAlignSetting PredefinedColorSpace PremultiplyAlpha PresentationStyle
    ProcessingInstruction PromiseConstructorLike PromiseFulfilledResult PromiseLike PromiseRejectedResult
    PromiseSettledResult PromiseWithResolvers PropertyDefinition PropertyDescriptorMap PropertyIndexedKeyframes
    PropertyKey ProxyHandler PushEncryptionKeyName PushManager PushManagerAttribute PushMessageData PushSubscription
    PushSubscriptionJSON QueuingStrategy QueuingStrategySize RadioNodeList Range Readonly ReadonlyArray ReadonlyMap
    ReadonlySetLike ReadyState Record RecordingState RedEyeReduction ReferrerPolicy RegExpExecArray
    RegExpIndicesArray RegExpMatchArray RegistrationResponseJSON RemotePlayback RemotePlaybackState RenderingContext
    Report ReportBody ReportList ReportingObserver RequestCache RequestCredentials RequestDestination RequestInfo
    RequestMode RequestPriority RequestRedirect Required ResidentKeyRequirement ResizeObserver ResizeObserverEntry
    ResizeObserverSize ResizeQuality ResponseType ReturnType Sanitizer SanitizerAttribute
    SanitizerAttributeNamespace SanitizerConfig SanitizerElement SanitizerElementNamespace
    SanitizerElementNamespaceWithAttributes SanitizerElementWithAttributes SanitizerPresets Scheduler Screen
    ScreenOrientation ScrollAxis ScrollBehavior ScrollLogicalPosition ScrollRestoration ScrollSetting ScrollTimeline
    SecurityPolicyViolationEventDisposition Selection SelectionDirection SelectionMode ShadowRoot ShadowRootMode
    ShareData SharedWorker SharedWorkerGlobalScope SlotAssignmentMode Slottable SourceBuffer SourceBufferList
    StaticRange StorageEstimate StorageManager StylePropertyMap StylePropertyMapReadOnly StyleSheet StyleSheetList
    SvcOutputMetadata TaskController TaskPriority TaskSignal TemplateStringsArray TexImageSource Text
    TextDecoderCommon TextEncoderCommon TextEncoderEncodeIntoResult TextMetrics TextTrack TextTrackCue
    TextTrackCueList TextTrackKind TextTrackList TextTrackMode ThisParameterType ThisType TimeRanges
    TimelineRangeOffset TimerHandler Touch TouchList TouchType TransferFunction Transferable Transformer TreeWalker
    UIEvent ULongRange URLPatternComponentResult URLPatternInput URLPatternResult Uint32List Uncapitalize
    UnderlyingByteSource UnderlyingDefaultSource UnderlyingSink UnderlyingSource Uppercase UserActivation
    UserVerificationRequirement VTTCue VTTRegion ValidityState ValidityStateFlags VibratePattern ViewTimeline
    ViewTransition ViewTransitionTypeSet VisualViewport VoidFunction WGSLLanguageFeatures WakeLock WakeLockSentinel
    WakeLockType WeakKey WeakKeyTypes Window WindowClient WindowEventHandlers WindowLocalStorage
    WindowOrWorkerGlobalScope WindowProxy WindowSessionStorage Worker WorkerGlobalScope WorkerLocation
    WorkerNavigator WorkerType Worklet WriteCommandType WriteParams XSLTProcessor addEventListener alert blur caches
    cancelAnimationFrame captureEvents clientInformation close closed confirm cookieStore createImageBitmap
    crossOriginIsolated customElements devicePixelRatio document event external focus fonts frameElement frames
    getComputedStyle getSelection history importScripts indexedDB innerHeight innerWidth isSecureContext length
    location locationbar matchMedia menubar moveBy moveTo name navigation open opener orientation origin
    originAgentCluster outerHeight outerWidth pageXOffset pageYOffset parent personalbar postMessage print prompt
    releaseEvents removeEventListener reportError requestAnimationFrame resizeBy resizeTo scheduler screen
    screenLeft screenTop screenX screenY scroll scrollBy scrollTo scrollX scrollY scrollbars self speechSynthesis
    status statusbar stop toolbar top visualViewport webkitURL window

    arguments require module exports define __dirname __filename const intrinsic bigint Node NodeJS NodeRequire NodeModule BufferEncoding
    JSX React Express Deno Bun chrome browser clients registration skipWaiting requestIdleCallback cancelIdleCallback`,
);

export const TEST_NAMES = wordSet(
  `describe it test expect assert suite context specify before after beforeAll afterAll beforeEach afterEach setup teardown
  fit xit xtest fdescribe xdescribe fail pending spyOn jest vi vitest expectTypeOf assertType jasmine cy Cypress Chai Mocha`,
);

/** What Vue's, Svelte's and Astro's compilers give a component's scripts. */
export const COMPILER_NAME = /^(?:\$|define[A-Z]|withDefaults$|Astro$|Fragment$)/;
