// Libraries for pages and apps, which run only what they are handed.
import { words } from '../../../../graph/framework-rule.ts';

export const FRONT_END_LIBRARIES = words(`
  vue pinia pinia-plugin-persistedstate vue-i18n @vue/{compiler-sfc,runtime-core,runtime-dom,reactivity,shared,test-utils}
  @vueuse/{core,components,integrations,motion,head,shared} @unhead/* solid-js @solidjs/{router,meta} lit lit-html alpinejs htmx.org jquery
  @preact/signals react-router react-router-dom wouter history react-is prop-types scheduler client-only server-only web-vitals
  @radix-ui/* radix-ui radix-vue reka-ui bits-ui @base-ui/* @base-ui-components/* @headlessui/* @floating-ui/* @popperjs/* @ark-ui/*
  @mui/!(toolpad*) @material-ui/* @emotion/* @chakra-ui/* @mantine/* @nextui-org/* @heroui/* @fluentui/* @blueprintjs/* @react-aria/*
  @react-stately/* @react-types/* @internationalized/* react-aria react-aria-components antd antd-mobile
  @ant-design/{icons,icons-vue,cssinjs,colors,charts,plots,pro-components,nextjs-registry}
  ant-design-vue element-ui element-plus @element-plus/icons-vue vuetify naive-ui vant primevue primereact primeicons primeflex @primevue/themes
  @primeuix/* bootstrap bootstrap-* react-bootstrap reactstrap semantic-ui-react semantic-ui-css bulma daisyui
  flowbite flowbite-react styled-components styled-jsx sanitize.css normalize.css animate.css
  clsx classnames class-variance-authority tailwind-merge tailwind-variants tailwindcss-animate tailwind-scrollbar tailwind-scrollbar-hide tw-animate-css
  lucide lucide-* @lucide/* react-icons react-feather @heroicons/* @tabler/* @phosphor-icons/* @fortawesome/* @iconify/* @iconify-json/*
  @mdi/* @remixicon/* remixicon @hugeicons/* font-awesome @fontsource/* @fontsource-variable/* geist
  cmdk vaul vaul-vue sonner vue-sonner svelte-sonner mode-watcher input-otp next-themes nuqs nprogress nextjs-toploader next-seo next-mdx-remote
  embla-carousel embla-carousel-* swiper react-slick slick-carousel react-day-picker react-datepicker react-calendar react-big-calendar
  @fullcalendar/* flatpickr react-resizable-panels react-select react-modal react-tooltip react-dropzone react-toastify react-hot-toast
  notistack sweetalert sweetalert2 react-helmet react-helmet-async react-error-boundary react-intersection-observer react-window
  react-virtualized react-virtuoso react-use usehooks-ts ahooks use-debounce @uidotdev/usehooks react-hotkeys-hook react-copy-to-clipboard
  react-textarea-autosize react-number-format react-phone-number-input react-color react-colorful react-confetti canvas-confetti
  react-countup react-spinners react-loading-skeleton react-player react-pdf @react-pdf/* react-easy-crop react-image-crop react-webcam
  react-transition-group react-draggable react-grid-layout react-dnd react-dnd-* react-beautiful-dnd @hello-pangea/dnd @dnd-kit/*
  sortablejs vuedraggable react-table react-query react-scroll react-share react-qr-code qrcode.react react-infinite-scroll-component
  react-hook-form @hookform/* formik vee-validate @vee-validate/{zod,yup,rules} react-final-form
  @tanstack/{react,vue,solid,svelte}-{query,query-devtools,query-persist-client,table,virtual,form,store,devtools} @tanstack/{query,table,match}-* swr
  redux react-redux redux-{thunk,saga,persist,logger} @reduxjs/toolkit reselect zustand jotai recoil valtio mobx mobx-react mobx-react-lite
  xstate @xstate/* nanostores @nanostores/* immer use-immer immutable
  framer-motion motion gsap @gsap/* animejs aos lenis lottie-web lottie-react @lottiefiles/* react-spring @react-spring/* @use-gesture/*
  @formkit/auto-animate @number-flow/* three three-stdlib @react-three/* pixi.js konva react-konva fabric p5 howler tone hls.js video.js
  recharts ng2-charts @ngx-formly/* angular-material-css-vars react-qrcode-logo v-jsoneditor chart.js react-chartjs-2 vue-chartjs chartjs-* echarts echarts-for-react vue-echarts apexcharts react-apexcharts highcharts
  d3 d3-* @nivo/* @visx/* plotly.js react-plotly.js lightweight-charts mermaid cytoscape reactflow @xyflow/* @vue-flow/* dagre
  leaflet react-leaflet mapbox-gl maplibre-gl react-map-gl ol @turf/* @react-google-maps/* @googlemaps/* ag-grid-*
  @tiptap/* prosemirror-* lexical @lexical/* slate slate-* quill react-quill draft-js codemirror @codemirror/* @lezer/!(generator*) @uiw/*
  monaco-editor @monaco-editor/* xterm @xterm/* react-markdown react-syntax-highlighter prism-react-renderer streamdown
  react-i18next i18next i18next-{browser-languagedetector,http-middleware,icu,http-backend,resources-to-backend} react-intl @formatjs/*
  file-saver html2canvas html-to-image jspdf jspdf-autotable pdfjs-dist dexie dexie-react-hooks idb idb-keyval localforage js-cookie
  @react-navigation/* @react-oauth/google @auth0/* @stripe/!(ui-extension*) @paypal/* posthog-js mixpanel-browser react-ga4
  @vercel/{analytics,speed-insights,blob,kv,postgres,og,functions,edge-config} svelte-i18n zeego sonner-native eva-icons pace-js roboto-fontface rxjs-compat intl @theme-ui/* theme-ui @nebular/* @swup/* swup
  wagmi viem ethers web3 @rainbow-me/* @solana/*`);
