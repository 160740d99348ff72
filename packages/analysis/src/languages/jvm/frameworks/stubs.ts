// Libraries that write the body of an annotated method, for the repository's code to call: queries and HTTP clients.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';

export const stubs: FrameworkRule = {
  name: 'a library of queries or HTTP clients',
  stubDecorators: words(`
    Dao Mapper Repository FeignClient RegisterRestClient {,Raw,Native}Query Modifying EntityGraph Lock QueryHints
    Select Insert Update Upsert Delete Transaction Options Results ResultMap MapKey Sql{Query,Update,Batch}
    GET POST PUT PATCH DELETE HEAD HTTP Headers FormUrlEncoded Multipart Streaming RequestLine`),
};
