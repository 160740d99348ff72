// What Reforge's other packages use. Arguments are not checked, and any of it may change in any release.
export { type Compressed, type CompressOptions, compressLog, compressText } from './compress-text.ts';
export { TEXT_KINDS } from './detect.ts';
export { type Cut, type CutProfile, type FitOptions, type Fitted, fitResult } from './fit.ts';
export { type Page, type PageOptions, readPage } from './page.ts';
export { countTokens } from './tokens.ts';
