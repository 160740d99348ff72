// Libraries, plugins and tools that use only the classes and members that are named, annotated or handed to them.
// Left out are class path scanners, script engines, and all that finds a class or a method by a convention.
import { words } from '../../../graph/framework-rule.ts';
import { within } from './names.ts';

const LIBRARIES = {
  annotations: `org.jetbrains:annotations* org.{jetbrains,intellij.lang}.annotations org.jspecify org.checkerframework
    com.google.code.findbugs edu.umd.cs.findbugs com.github.spotbugs net.jcip com.github.stephenc.jcip com.google.errorprone
    com.google.j2objc org.apiguardian org.eclipse.jdt.annotation org.eclipse.jdt:*annotation com.uber.nullaway
    {javax,jakarta}.{annotation,inject,validation,transaction} org.codehaus.mojo:animal-sniffer* org.osgi.annotation
    io.swagger org.springdoc io.springfox springfox com.github.xiaoymin org.hibernate.validator com.google.auto`,
  logging: `org.slf4j log4j org.apache.{log4j,logging} commons-logging org.tinylog org.jboss.logging com.google.flogger
    io.github.{oshai,microutils} mu timber com.jakewharton co.touchlab io.github.aakira com.orhanobut net.logstash
    org.fusesource io.sentry com.bugsnag org.acra ch.acra io.micrometer io.prometheus io.opentelemetry io.opentracing
    io.zipkin brave com.codahale io.dropwizard.metrics org.bstats com.datadoghq com.newrelic com.posthog com.mixpanel
    com.amplitude com.github.tony19 com.lmax ch.qos.reload4j`,
  general: `com.google.{guava,common,re2j,jimfs,zxing,i18n,flatbuffers,crypto,inject} org.apache.commons.{lang,lang3,io,codec,text}
    org.apache.commons.{collections,collections4,compress,csv,cli,math,math3,net,pool,pool2,dbcp,dbcp2,logging,exec,validator}
    org.apache.commons.{fileupload,fileupload2,imaging,mail,configuration,configuration2,httpclient,vfs2,rng,numbers}
    org.apache.commons:commons-{lang,text,collections,compress,csv,math,pool,dbcp,exec,email,imaging,configuration,vfs,fileupload}*
    commons-{io,codec,lang,cli,collections,net,fileupload,validator,dbcp,pool,configuration,httpclient} joda-time org.joda
    org.threeten it.unimi.dsi org.eclipse.collections gnu.trove net.sf.trove4j com.carrotsearch org.agrona org.jctools
    org.roaringbitmap org.pcollections io.vavr one.util org.jooq.lambda org.jgrapht com.github.benmanes com.github.ben-manes
    org.ehcache net.sf.ehcache org.cache2k net.jodah dev.failsafe io.github.resilience4j com.bucket4j io.github.bucket4j
    com.ibm.icu com.googlecode.{libphonenumber,juniversalchardet,concurrentlinkedhashmap} org.mozilla.universalchardet
    com.github.albfernandez org.quartz org.quartz-scheduler org.ocpsoft.prettytime com.cronutils com.vdurmont org.semver4j com.github.zafarkhaja
    com.github.f4b6a3 com.fasterxml.{uuid,classmate} com.fasterxml:classmate org.hashids com.github.slugify me.xdrop info.debatty com.github.difflib
    io.github.java-diff-utils org.javamoney javax.{money,measure,cache,vecmath} org.ejml org.joml org.locationtech
    com.maxmind eu.bitwalker nl.basjes com.github.oshi oshi net.harawata dev.dirs com.belerweb net.sourceforge.pinyin4j
    org.lionsoul io.github.cdimascio com.typesafe:config com.typesafe.config org.aeonbits com.sksamuel.hoplite`,
  kotlin: `org.jetbrains.kotlinx kotlinx.{coroutines,datetime,collections,io,atomicfu,html,cli,parcelize,android,browser}
    kotlinx.cinterop platform io.arrow-kt arrow com.michael-bull com.github.michaelbull io.insert-koin org.koin org.kodein
    me.tatarka com.arkivanov cafe.adriel com.russhwolf org.jetbrains.exposed org.ktorm app.cash com.github.ajalt com.benasher44
    com.charleskorn com.akuleshov7 org.orbit-mvi org.orbitmvi dev.icerock org.jetbrains.{anko,skia,skiko,markdown}`,
  reactive: 'io.reactivex rx io.projectreactor reactor org.reactivestreams io.smallrye.mutiny org.reactfx',
  formats: `com.google.code.gson com.google.gson org.json com.googlecode.json-simple net.minidev com.eclipsesource.minimal-json
    com.eclipsesource.json {javax,jakarta}.json:* {javax,jakarta}.json.{stream,spi} com.jayway com.networknt org.everit
    org.tomlj com.moandjiezana org.ini4j org.snakeyaml org.msgpack com.google.protobuf org.apache.{avro,thrift,parquet}
    com.esotericsoftware org.jsoup org.dom4j dom4j org.jdom org.jdom2 jaxen org.jaxen xerces xalan xml-apis org.xmlpull xpp3
    net.sf.{saxon,kxml,jazzlib} org.apache.{xerces,xalan,xml,xmlbeans,xmlgraphics,batik,fop} com.fasterxml.woodstox
    org.codehaus.{woodstox,stax2} org.commonmark com.atlassian.commonmark com.vladsch org.asciidoctor org.owasp
    com.googlecode.owasp-java-html-sanitizer org.unbescape com.rometools org.mnode.ical4j net.fortuna com.univocity
    de.siegmar org.apache.{poi,pdfbox,fontbox,tika} com.itextpdf com.lowagie com.github.librepdf com.openhtmltopdf
    org.xhtmlrenderer org.openxmlformats org.docx4j com.aayushatharva.brotli4j com.nixxcode.jvmbrotli net.lingala org.tukaani org.lz4 net.jpountz org.xerial com.github.luben org.brotli
    com.github.junrar net.sf.sevenzipjbinding org.zeroturnaround org.antlr com.github.javaparser org.ow2.asm org.objectweb.asm
    com.intellij.psi org.jetbrains.uast org.aspectj net.bytebuddy org.javassist javassist org.objenesis org.eclipse.jgit`,
  network: `com.squareup okhttp3 okio retrofit2 mockwebserver3 leakcanary org.apache.{httpcomponents,http,hc,sshd,mina}
    io.netty io.grpc org.asynchttpclient com.konghq kong.unirest com.mashape io.github.openfeign feign org.java-websocket
    org.java_websocket io.socket com.neovisionaries org.eclipse.paho com.hivemq com.jcraft com.github.mwiede com.hierynomus
    net.schmizz dnsjava org.xbill org.jmdns {javax,jakarta}.{mail,activation,jms} com.sun.{mail,activation} org.eclipse.angus
    org.simplejavamail org.nanohttpd fi.iki.elonen com.fazecast com.rabbitmq org.apache.{kafka,activemq,pulsar,rocketmq}
    org.apache.{zookeeper,curator} io.nats org.zeromq com.github.scribejava org.kohsuke`,
  security: `org.bouncycastle org.conscrypt io.jsonwebtoken com.auth0 com.nimbusds org.bitbucket.b_c org.jose4j org.mindrot
    at.favre de.mkammerer org.jasypt com.warrenstrange dev.samstevens org.passay com.nulab-inc com.nulabinc org.apache.shiro
    nl.altindag io.github.hakky54 com.github.penggle pro.fessional com.google.code.kaptcha com.github.whvcse com.wf.captcha`,
  databases: `mysql com.mysql org.mariadb org.postgresql com.h2database org.h2 org.hsqldb org.apache.derby org.sqlite org.duckdb
    com.oracle.{database,ojdbc} oracle com.microsoft.sqlserver net.sourceforge.jtds com.ibm.db2 com.clickhouse com.zaxxer
    com.mchange c3p0 com.alibaba:druid* com.alibaba.druid p6spy com.p6spy io.r2dbc redis.clients io.lettuce org.redisson
    org.rocksdb org.mapdb org.apache.lucene org.elasticsearch co.elastic org.opensearch org.neo4j.driver com.influxdb
    org.rrd4j net.zetetic com.github.jsqlparser net.sf.jsqlparser com.querydsl`,
  services: `software.amazon.awssdk com.amazonaws:aws-java-sdk* com.amazonaws.{auth,regions,client,services.s3,services.sqs}
    com.azure io.minio com.aliyun com.qiniu com.qcloud com.google.{api,apis,api-client,auth,oauth-client,http-client}
    com.google.cloud.storage com.google.cloud:google-cloud-* com.stripe com.paypal com.alipay com.twilio com.sendgrid
    com.slack.api com.dropbox com.openai com.anthropic com.theokanning com.github.docker-java com.github.dockerjava`,
  terminals: `info.picocli picocli com.beust args4j net.sf.jopt-simple joptsimple net.sourceforge.argparse4j org.jline jline
    com.googlecode.lanterna me.tongfei`,
  desktop: `net.java.dev.jna com.sun.jna com.github.jnr jnr org.lwjgl org.bytedeco org.opencv org.openpnp com.formdev com.miglayout
    net.miginfocom com.jgoodies com.fifesoft org.fife org.swinglabs org.jdesktop.swingx org.jfree org.knowm com.github.weisj
    com.twelvemonkeys net.coobird org.imgscalr com.drewnoakes com.drew net.jthink org.jaudiotagger javazoom uk.co.caprica
    com.github.kwhat com.dorkbox dorkbox com.github.hypfvieh org.kordamp.{ikonli,bootstrapfx} de.jensd org.fxmisc com.jfoenix
    io.github.mkpaz atlantafx io.github.palexdev eu.hansolo org.jfxtras jfxtras com.dlsc com.tobiasdiez org.girod
    net.sourceforge.plantuml net.kyori`,
  android: `com.github.bumptech com.bumptech io.coil-kt coil coil3 com.facebook.{shimmer,stetho,fresco,drawee} com.airbnb.lottie
    com.airbnb.android:lottie* com.google.accompanist com.mikepenz com.github.PhilJay com.github.mikephil de.hdodenhof
    com.github.chrisbanes dev.chrisbanes com.journeyapps com.xwray com.github.lisawray com.afollestad io.noties com.github.skydoves com.skydoves
    com.karumi com.github.{AppIntro,appintro} com.patrykandpatrick com.chuckerteam com.github.chuckerteam com.yalantis
    com.davemorrissey jp.wasabeef me.zhanghai org.osmdroid com.mapbox org.maplibre com.google.{maps,mlkit,ar} com.tencent.mmkv
    com.tencent:mmkv* com.caverock pl.droidsonroids org.greenrobot.eventbus org.greenrobot:eventbus* com.android.{tools,apksig} com.getkeepsafe com.github.topjohnwu com.topjohnwu sh.calvin`,
  testing: `org.hamcrest org.assertj org.mockito com.nhaarman io.mockk org.easymock org.powermock org.jmock com.google.truth
    org.awaitility com.willowtreeapps assertk io.strikt strikt org.amshove org.skyscreamer net.javacrumbs org.xmlunit
    nl.jqno io.rest-assured io.restassured org.testcontainers org.wiremock com.github.tomakehurst org.mock-server
    org.mockserver com.icegreen org.seleniumhq org.openqa io.github.bonigarcia com.codeborne com.microsoft.playwright
    org.htmlunit org.testfx net.datafaker com.github.javafaker org.instancio org.opentest4j com.tngtech.archunit org.dbunit
    org.robolectric io.github.takahirom com.github.takahirom com.github.stefanbirkner uk.org.webcompere io.qameta
    com.approvaltests org.approvaltests org.jacoco org.pitest`,
  media: `io.nayuki com.kitfox com.github.blackears guru.nidi org.gillius org.exbin org.jcodec ws.schild net.bramp org.apache.sanselan
    com.github.jai-imageio com.github.gotson net.sourceforge.tess4j org.scilab.forge org.krysalis net.glxn com.sksamuel.scrimage
    com.googlecode.soundlibs com.mpatric com.googlecode.mp4parser org.mp4parser nl.dionsegijn com.github.yukuku com.hbb20
    com.tbuonomo com.kizitonwose com.prolificinteractive com.github.barteksc com.nononsenseapps it.xabaras`,
  utilities: `com.sun.istack com.grack org.iq80 ch.ethz.{ssh2,ganymed} org.bitbucket.cowwoc gov.nist.math Jama hu.akarnokd
    com.github.akarnokd org.apfloat net.objecthunter org.ahocorasick org.hdrhistogram org.HdrHistogram com.tdunning de.vandermeer
    com.github.seancfoley inet.ipaddr io.azam.ulidj de.huxhorn.sulky com.aventrix com.github.pemistahl
    com.optimaize com.github.promeg com.huaban org.apache.opennlp opennlp org.xmlresolver org.htmlcleaner
    net.htmlparser org.ccil.cowan org.dhatim.fastexcel org.dhatim:fastexcel* jxl net.sourceforge.jexcelapi io.airlift.compress`,
  assets: 'org.webjars',
};

const BUILD_PLUGINS = `org.apache.maven.{plugins,wagon,extensions,scm,surefire} org.codehaus.{mojo,plexus} org.apache:apache
  org.sonatype org.basepom org.jboss:jboss-parent org.eclipse.ee4j:project org.eclipse.m2e kr.motd org.xolstice com.mycila
  com.diffplug net.revelc com.spotify com.coveo io.spring.{javaformat,nohttp,dependency-management} com.puppycrawl
  net.sourceforge.pmd de.thetaphi org.gaul org.sonarqube org.sonarsource org.eluder org.cyclonedx org.openrewrite
  pl.project13 io.github.git-commit-id com.github.eirslett com.github.node-gradle com.google.cloud.tools io.fabric8
  org.eclipse.jkube com.bmuschko org.graalvm.buildtools org.moditect org.gradlex org.javamodularity org.beryx org.panteleyev
  io.github.fvarrui com.akathist edu.sc.seis org.jreleaser com.gradle com.gradleup com.github.johnrengelman io.github.goooler
  com.vanniktech io.github.gradle-nexus com.jfrog net.researchgate pl.allegro.tech.build com.palantir nebula com.netflix.nebula
  de.undercouch com.adarshr com.autonomousapps net.ltgt org.jlleitschuh org.jmailen com.pinterest com.ncorti dev.detekt
  io.gitlab.arturbosch org.jetbrains.{dokka,qodana,changelog,gradle} com.google.devtools.ksp com.gorylenko org.ajoberstar
  com.github.gmazzo com.codingfeline com.github.triplet com.guardsquare com.github.wvengen org.openapitools org.openapi
  org.apache.felix:maven-bundle-plugin biz.aQute.bnd com.github.siom79.japicmp org.revapi org.apache.rat
  com.github.ekryd.sortpom org.ec4j.maven net.nicoulaj.maven.plugins org.simplify4u.plugins org.vafer org.honton.chas
  com.igormaznitsa:mvn-jlink-wrapper org.skife.maven com.soebes.maven.plugins me.qoomon fr.brouillard.oss io.takari.maven
  com.dropbox.dependency-guard nl.littlerobots org.kordamp.gradle com.github.jk1 com.jaredsburrows
  com.install4j me.champeau com.codacy com.github.andygoossens de.jflex org.javacc org.jsonschema2pojo org.jvnet.{jaxb,jaxb2} com.google.osdetector io.freefair com.dorongold com.osacky com.jraska`;

const PROGRAMS =
  'sdk sdkman jenv jreleaser ktlint detekt google-java-format adb fastlane bundletool apksigner zipalign dotnet nuget wix msiexec android-xml-formatter makepkg updpkgsums pacman-key dput';
const CONFIGS = `{,.}jitpack.yml proguard*.cfg detekt*.y{,a}ml jreleaser.* *.versions.toml .sdkmanrc crowdin*.y{,a}ml rewrite.yml`;

export const PLAIN_LOADERS = [
  within(`${Object.values(LIBRARIES).join(' ')} ${BUILD_PLUGINS}`),
  '{javax,jakarta}.json',
  ...words(`${PROGRAMS} ${CONFIGS}`),
];
