// Mappers, serialisers and template engines that read or fill the properties of any object that they are given.
import type { FrameworkRule } from '../../../graph/framework-rule.ts';
import { readsBeans } from '../beans.ts';
import { within } from '../loaders/names.ts';

const LIBRARIES = `
  java.beans {javax,jakarta}.{xml.bind,json.bind} org.glassfish.jaxb com.sun.xml.bind org.eclipse:yasson org.yaml org.jdbi
  com.alibaba.{fastjson,fastjson2,excel} com.alibaba:{fastjson,easyexcel}* commons-beanutils org.apache.commons.beanutils
  org.modelmapper com.opencsv org.supercsv net.sf.supercsv cn.hutool com.thoughtworks.xstream org.mongodb com.mongodb org.bson
  org.jooq ch.qos.logback org.apache.tools.ant com.google.firebase.{database,firestore} com.google.firebase:*{database,firestore}*
  com.amazonaws.services.dynamodbv2 org.thymeleaf nz.net.ultraq.thymeleaf com.github.theborakompanioni at.pollux.thymeleaf
  freemarker org.freemarker org.apache.velocity com.samskivert com.github.{mustachejava,spullara,jknack} io.pebbletemplates
  {,impl.}org.controlsfx gg.jte com.hubspot.jinjava org.trimou liqp nl.big-o:liqp org.hildan.fxgson`;
/** These read beans too, and what else they do is not known. */
const OTHERS =
  'io.dropwizard io.javalin org.apache.{struts,struts2,wicket} software.amazon.awssdk.enhanced software.amazon.awssdk:dynamodb*';

export const beanLibraries: FrameworkRule = {
  name: 'a bean library',
  enabledBy: { packages: [within(`${LIBRARIES} ${OTHERS}`)] },
  covers: [within(LIBRARIES)],
  plainDecorators: ['Xml*'],
  findRoots: readsBeans('a bean library'),
};
