// Which packages an artefact holds, as far as that can be told without its jar, and which artefacts work unimported.
import { memoize } from '../../../base/collections.ts';
import { globMatcher } from '../../../base/globs.ts';
import { words } from '../../../graph/framework-rule.ts';
import { isUnder } from '../jvm-names.ts';
import { distinctiveWords } from '../loaders/libraries.ts';
import { within } from '../loaders/names.ts';

export interface Contents {
  own: string[];
  /** Those of its own dependencies that code often imports without declaring them. */
  brought: string[];
}

/** Libraries that do nothing until code calls them: `artefact=package,+brought`. `$` is the artefact's group. */
const KNOWN =
  words(`com.google.guava:guava=com.google.common,+javax.annotation,+com.google.errorprone,+org.checkerframework
  com.google.code.gson:gson=com.google.gson org.json:json=$ com.googlecode.json-simple:*=org.json.simple
  com.alibaba:fastjson=com.alibaba.fastjson,com.alibaba.fastjson2 com.alibaba.fastjson2:fastjson2=$ cn.hutool:*=$
  org.apache.commons:commons-lang3=org.apache.commons.lang3 commons-lang:*=org.apache.commons.lang
  org.apache.commons:commons-text=org.apache.commons.text,+org.apache.commons.lang3
  org.apache.commons:commons-collections4=org.apache.commons.collections4 commons-collections:*=org.apache.commons.collections
  org.apache.commons:commons-csv=org.apache.commons.csv,+org.apache.commons.io,+org.apache.commons.codec
  org.apache.commons:commons-math3=org.apache.commons.math3 org.apache.commons:commons-exec=org.apache.commons.exec
  org.apache.commons:commons-email=org.apache.commons.mail,+javax.mail,+javax.activation
  commons-io:*=org.apache.commons.io commons-codec:*=org.apache.commons.codec commons-cli:*=org.apache.commons.cli
  commons-net:*=org.apache.commons.net,+org.apache.commons.io commons-httpclient:*=org.apache.commons.httpclient,+org.apache.commons.codec
  commons-validator:*=org.apache.commons.validator,+org.apache.commons.beanutils,+org.apache.commons.collections
  joda-time:*=org.joda.time org.jsoup:*=$ com.opencsv:*=$,+org.apache.commons.lang3 com.google.zxing:*=$
  org.apache.poi:*=$,+org.apache.commons.collections4,+org.apache.commons.io org.apache.pdfbox:pdfbox=$,+org.apache.fontbox
  com.itextpdf:itextpdf=$ org.modelmapper:modelmapper=$ org.mapstruct:mapstruct=$ org.projectlombok:lombok=lombok
  com.thoughtworks.xstream:*=$ com.github.junrar:*=$ net.lingala.zip4j:*=$ com.jayway.jsonpath:json-path=$ com.beust:jcommander=com.beust.jcommander
  org.commonmark:*=$ com.rometools:rome=com.rometools.rome,+org.jdom2 net.coobird:thumbnailator=$ com.stripe:*=$,+com.google.gson
  info.picocli:picocli=picocli io.vavr:vavr=$ com.auth0:java-jwt=com.auth0.jwt io.jsonwebtoken:jjwt{,-api}=$
  com.squareup.okhttp3:logging-interceptor=okhttp3.logging,+okhttp3,+okio com.squareup.okhttp3:mockwebserver=okhttp3.mockwebserver,+okhttp3,+okio
  com.squareup.retrofit2:retrofit=retrofit2,+okhttp3,+okio
  com.squareup.retrofit2:converter-gson=retrofit2.converter.gson,+retrofit2,+com.google.gson,+okhttp3
  com.squareup.retrofit2:converter-moshi=retrofit2.converter.moshi,+retrofit2,+com.squareup.moshi,+okhttp3
  com.squareup.moshi:moshi{,-kotlin}=$ com.squareup.picasso:*=$ com.jakewharton.timber:*=timber
  com.github.bumptech.glide:glide=com.bumptech.glide io.coil-kt{,.coil3}:coil{,-compose}=coil,coil3
  com.airbnb.android:lottie{,-compose}=com.airbnb.lottie com.google.accompanist:*=$
  io.reactivex{,.rxjava2,.rxjava3}:rx{java,android,kotlin}=io.reactivex,rx,+org.reactivestreams
  androidx.{biometric,browser,camera,cardview,constraintlayout,datastore,documentfile,exifinterface,gridlayout}:*=$
  androidx.{media3,navigation,paging,palette,room,swiperefreshlayout,viewpager2,webkit,work}:*=$
  org.assertj:assertj-core=$ org.mockito:mockito-{core,all}=$ org.mockito.kotlin:*=$,+org.mockito io.mockk:*=$
  com.google.truth:truth=com.google.common.truth,+com.google.common,+org.junit org.awaitility:*=$,+org.hamcrest
  app.cash.turbine:*=$ io.rest-assured:rest-assured=io.restassured,+org.hamcrest`).map((entry) => {
    const [artefacts = '', packages = ''] = entry.split('=');
    return { matches: globMatcher([artefacts]), packages: packages.split(',') };
  });

/** Undefined unless the artefact is well known. */
export const contentsOf = memoize((name: string): Contents | undefined => {
  const packages = KNOWN.find(({ matches }) => matches(name))?.packages.map((it) => it.replace('$', groupOf(name)));
  return (
    packages && {
      own: packages.filter((it) => !it.startsWith('+')),
      brought: packages.filter((it) => it.startsWith('+')).map((it) => it.slice(1)),
    }
  );
});

/** Platforms, whose parts find each other, and the drivers, loggers, codecs and engines that others look for. */
const isOfPlatform = globMatcher([
  within(`java javax jakarta android androidx kotlin kotlinx scala groovy javafx com.sun sun org.w3c org.xml org.jetbrains org.scala-lang
    org.springframework io.quarkus io.quarkiverse io.micronaut io.helidon io.smallrye io.ktor io.vertx io.dropwizard io.netty io.grpc
    io.projectreactor reactor org.reactivestreams io.undertow com.vaadin org.openjfx org.graalvm org.openjdk org.osgi org.eclipse
    org.glassfish org.jboss org.wildfly org.hibernate org.thymeleaf org.freemarker org.mybatis org.flywaydb org.liquibase org.aspectj
    org.webjars org.codehaus org.apache com.fasterxml tools.jackson org.yaml org.ow2 net.bytebuddy cglib org.javassist org.objenesis
    com.android com.google.{android,firebase,dagger,cloud,protobuf,errorprone,code.findbugs,auto} dagger com.github.spotbugs
    org.checkerframework org.jspecify com.squareup.{okhttp3,okio,leakcanary} okhttp3 okio io.coil-kt org.robolectric
    org.slf4j ch.qos log4j org.tinylog commons-{logging,fileupload,dbcp,pool,beanutils} com.lmax org.fusesource net.logstash
    io.micrometer io.prometheus io.opentelemetry io.zipkin io.sentry io.swagger org.springdoc io.springfox
    junit org.junit org.testng org.hamcrest org.mockito org.jacoco io.cucumber io.kotest org.testcontainers org.spockframework
    mysql com.mysql org.mariadb org.postgresql com.h2database org.hsqldb org.xerial org.duckdb com.oracle com.ibm com.microsoft
    com.clickhouse com.dameng cn.com.kingbase net.sourceforge.jtds org.mongodb redis.clients io.lettuce io.r2dbc com.zaxxer com.mchange
    c3p0 p6spy org.ehcache net.sf.ehcache com.github.ben-manes com.hazelcast org.infinispan org.bouncycastle org.conscrypt
    io.jsonwebtoken xerces xalan xml-apis jaxen net.sf.saxon net.java.dev org.bytedeco org.lwjgl com.twelvemonkeys org.tukaani
    org.lz4 org.brotli com.github.luben com.googlecode.soundlibs software.amazon com.amazonaws com.azure`),
]);
const WORKS_UNSEEN =
  /starter|spring|boot|runtime|driver|jdbc|connector|dialect|provider|engine|impl|plugin|extension|extras|integration|adapter|bridge|binding|agent|processor|compiler|codegen|native|jni|platform|bom|dependencies|imageio|codec|jai|font|theme|laf\b|pack\b|data\b|model|lang\b|lint|logback|log4j|slf4j|appender|druid|linux|windows|macos|spi\b/i;

/** Whether having it on the class path may be all the use that it needs. */
export const mayWorkUnimported = memoize(
  (name: string) => !contentsOf(name) && (isOfPlatform(name) || WORKS_UNSEEN.test(name.slice(name.indexOf(':')))),
);

/** Whether a package comes with a platform or a well-known library, and so with no artefact that is not known. */
export function isWellKnownPackage(name: string): boolean {
  return isOfPlatform(name) || KNOWN.some(({ packages }) => packages.some((it) => isUnder(it, name)));
}

/** Errs towards yes. */
export function mayHold(artefact: string, packageName: string): boolean {
  const known = contentsOf(artefact);
  if (known) return known.own.some((it) => isUnder(it, packageName));
  const squeezed = packageName.toLowerCase().replace(/[._]/g, '');
  return isUnder(groupOf(artefact), packageName) || wordsOf(artefact).some((it) => squeezed.includes(it));
}

/** The parts of an artefact's name that its packages are likely to have. */
export const wordsOf = memoize((artefact: string) =>
  distinctiveWords(artefact.replace(':', '.')).filter((it) => !/^(?:google|googlecode|sourceforge|all)$/.test(it)),
);

function groupOf(artefact: string): string {
  return artefact.slice(0, artefact.indexOf(':'));
}
