// Components, hooks and helpers for pages.
import { words } from '../../../../graph/framework-rule.ts';

export const WIDGETS = words(`
  rc-!(tools|test*) @rc-component/* use-* @react-hook/* @restart/* @reach/* @zag-js/* @ariakit/* @atlaskit/* @carbon/* @primer/!(*doctocat*) @patternfly/!(*doc*)
  @radix-icons/* @icons-pack/* @lobehub/{ui,icons,icons-*,charts,tts} @vicons/* @ng-icons/* @ngneat/* @arco-design/* @douyinfe/* tdesign-* @tremor/* @shoelace-style/*
  @material/* @material-tailwind/* material-icons material-symbols feather-icons simple-icons flag-icons country-flag-icons iconsax-react
  @iconify-icons/* @iconify-emoji/* typeface-* @kobalte/* @melt-ui/* @skeletonlabs/* formsnap sveltekit-superforms paneforge runed @lit/* lit-element
  @vue/{compat,compiler-dom,composition-api,server-renderer,devtools-api,babel-*,apollo-composable} vue-{demi,class-component,property-decorator}
  vue-{toastification,multiselect,select,meta,lazyload,virtual-scroller,draggable-plus,advanced-cropper,cropper,clipboard2,axios,qrcode,chart-3}
  vue3-{apexcharts,toastify,carousel,lottie,perfect-scrollbar} @vuepic/* @vuelidate/* vuex-persistedstate floating-vue portal-vue vxe-table motion-v
  react-{ace,apexcharts,arborist,async-script,autosuggest,avatar,avatar-editor,awesome-reveal,click-away-listener,compiler-runtime}
  react-{contenteditable,content-loader,cookie,cookie-consent,cropper,csv,custom-scrollbars,custom-scrollbars-2,data-grid}
  react-{data-table-component,date-range,device-detect,diff-viewer,diff-viewer-continued,fast-compare,fast-marquee,flow-renderer,focus-lock}
  react-{force-graph,force-graph-2d,ga,github-btn,google-charts,google-recaptcha,google-recaptcha-v3,gtm-module,highlight-words,hot-loader}
  react-{idle-timer,image-gallery,imask,input-mask,international-phone,joyride,json-tree,json-view,json-view-lite,jss,katex,lazyload}
  react-{lazy-load-image-component,loader-spinner,loading,lottie,masonry-css,media-recorder,medium-image-zoom,mentions,merge-refs,moment}
  react-{motion,multi-carousel,otp-input,paginate,parallax-tilt,phone-input-2,photo-view,plaid-link,popper,quill-new,range,redux-loading-bar}
  react-{remove-scroll,resizable,resize-detector,responsive,responsive-carousel,reveal,rnd,router-bootstrap,router-hash-link,scroll-parallax}
  react-{signature-canvas,simple-code-editor,simple-maps,simple-typewriter,slider,sortable-hoc,sortablejs,speech-recognition,split,split-pane}
  react-{stately,swipeable,switch,tabs,tilt,time-ago,timeago,to-print,top-loading-bar,tsparticles,turnstile,tweet,type-animation}
  react-{use-measure,use-websocket,vertical-timeline-component,virtualized-auto-sizer,wrap-balancer,youtube,zoom-pan-pinch,circular-progressbar}
  re-resizable downshift emoji-mart @emoji-mart/* emoji-picker-react yet-another-react-lightbox photoswipe simplebar simplebar-react
  overlayscrollbars overlayscrollbars-* perfect-scrollbar tippy.js @tippyjs/* popper.js focus-trap focus-trap-react tabbable body-scroll-lock
  scroll-into-view-if-needed screenfull copy-to-clipboard clipboard hotkeys-js mousetrap hammerjs interactjs imask cropperjs signature_pad
  tsparticles tsparticles-* @tsparticles/* particles.js typed.js typewriter-effect scrollreveal locomotive-scroll @studio-freight/* split-type cobe ogl
  vanilla-tilt countup.js driver.js intro.js shepherd.js toastr toastify-js select2 datatables.net datatables.net-* jquery-ui dropzone @uppy/* filepond
  polished goober jss jss-* @stitches/* @linaria/* @stylexjs/stylex twin.macro tailwindcss-* @pandacss/types open-props modern-normalize github-markdown-css
  @ckeditor/* ckeditor5 tinymce @tinymce/* @blocknote/* @editorjs/* @mdxeditor/* @milkdown/* @platejs/* @udecode/* @wangeditor/* easymde ace-builds vditor
  @excalidraw/* tldraw roughjs perfect-freehand elkjs @dagrejs/* @antv/* victory vega vega-* @unovis/* uplot highcharts-* ag-charts-* handsontable
  @deck.gl/* @loaders.gl/* @vis.gl/* @mapbox/* @maplibre/* leaflet-* leaflet.* @react-leaflet/* cesium supercluster topojson-client proj4 geolib
  @babylonjs/* @pixi/* @splinetool/* @rive-app/* @theatre/core @tweenjs/* @dimforge/* cannon-es matter-js phaser gl-matrix leva lil-gui dat.gui maath
  postprocessing simplex-noise stats.js wavesurfer.js plyr dashjs @videojs/* @mux/* @vimeo/* @vidstack/* media-chrome livekit-client @livekit/components-*
  peerjs simple-peer webrtc-adapter @zxing/* jsqr html5-qrcode jsbarcode qr-code-styling browser-image-compression dom-to-image html2pdf.js modern-screenshot
  @conform-to/* @rjsf/* @formkit/{core,vue,themes,tempo} final-form redux-form redux-devtools-extension @redux-devtools/* @redux-saga/* connected-react-router
  @ngxs/* @datorama/* @preact/signals-* @legendapp/* @gorhom/* @shopify/{flash-list,react-native-skia,polaris,restyle} lottie-react-native moti
  @marsidev/* @hcaptcha/* @fingerprintjs/* @docsearch/* react-instantsearch instantsearch.js @calcom/embed-react @giscus/* rrweb comlink
  {resize-observer,event-source,abortcontroller,smoothscroll,promise,temporal,urlpattern,web-streams,formdata,url,raf}-polyfill
  intersection-observer react-app-polyfill es6-promise use-sync-external-store hoist-non-react-statics create-react-class unhead
  next-{safe-action,cloudinary,view-transitions,plausible,connect,redux-wrapper,transpile-modules,compose-plugins} nextjs-progressbar @bprogress/*`);
