import { expect, test } from 'vitest';
import { linksIn } from './kit.ts';

test('gRPC stubs reach the methods that implement a service, in any language', async () => {
  expect(
    await linksIn(`
      -- shop.proto --
      package shop;
      // service Gone { rpc GetAds(A) returns (B); }
      service Ads { rpc GetAds(A) returns (B) { option (x) = { get: "/v1/{a}" }; } }
      service Cart { rpc AddItem(A) returns (stream B); rpc Empty(A) returns (B); }
      service Mail { rpc Send(A) returns (B); }
      service Stock { rpc Count(A) returns (B); }
      service Pay { rpc Charge(A) returns (B); }
      -- a/go.mod --
      module a
      -- a/main.go --
      package main
      import pb "a/gen"
      type server struct{ mail pb.MailClient }
      func (s *server) AddItem() {
        reply, _ := pb.NewAdsClient(nil).GetAds(nil, nil)
        reply.GetAds()
        s.mail.Send(nil, nil)
      }
      func main() { pb.RegisterCartServer(nil, &server{mail: pb.NewMailClient(nil)}) }
      -- a/gen/shop.pb.go --
      package gen
      type MailClient interface{ Send(a, b any) }
      func NewMailClient(c any) MailClient { return nil }
      -- b/Ads.java --
      class Ads extends AdsGrpc.AdsImplBase {
        CartGrpc.CartBlockingStub cart;
        public void getAds() { cart.withDeadline(1).addItem(null); cart.empty(null); }
      }
      -- c/mail.py --
      import shop_pb2_grpc
      class Mailer(shop_pb2_grpc.MailServicer):
          def Send(self, request, context):
              shop_pb2_grpc.StockStub(None).Count(request)
              context.socket.send(request)
      -- d/pay.js --
      const shop = require('@grpc/grpc-js').loadPackageDefinition().shop;
      function pay() {}
      server.addService(shop.Pay.service, { charge: pay });
      new shop.Pay('host').charge({});
      -- e/stock.rs --
      struct Shelf;
      impl stock_server::Stock for Shelf { async fn count(&self) {} }
    `),
  ).toEqual([
    'shop.Ads/GetAds > Ads.getAds',
    'shop.Mail/Send > Mailer.Send',
    'shop.Cart/AddItem > server.AddItem',
    'shop.Stock/Count > Shelf.count',
    'shop.Pay/Charge > pay',
    'shop.Cart/Empty: no parsed file implements it',
  ]);
});

test('GraphQL operations reach the resolvers of their root fields', async () => {
  expect(
    await linksIn(`
      -- schema.graphql --
      scalar Date
      type Query { "books: all" books(first: Int = 1): [Book] author: Author stale: Int }
      type Book { title: String }
      -- resolvers.js --
      function listBooks() {}
      export const resolvers = { Query: { books: listBooks } };
      -- schema.py --
      import graphene
      class Mutation(graphene.ObjectType):
          def resolve_add_book(self): ...
      -- Authors.java --
      import org.springframework.graphql.data.method.annotation.QueryMapping;
      class Authors { @QueryMapping("author") void find() {} }
      -- page.ts --
      import { gql } from '@apollo/client';
      gql\`query Shelf($n: Int) { mine: books(first: $n) @live { title author } ...More author { name } stale }
        fragment More on Book { title }\`;
      -- add.gql --
      mutation { addBook(book: { title: "}" }) { title } }
      -- other.ts --
      export const document = 'query { books viewer }';
    `),
  ).toEqual([
    'Mutation.addBook > Mutation.resolve_add_book',
    'Query.books > listBooks?',
    'Query.author > Authors.find',
    'Query.books > listBooks',
    'Query.viewer: no schema has this field',
    'Query.stale: the schema has the field, but no resolver was found',
  ]);
});

test('drops `resolve_` from the name of a resolver only in Python', async () => {
  expect(
    await linksIn(`
      -- src/main.rs --
      use async_graphql::Object;
      struct Mutation;
      impl Mutation { fn resolve_issue(&self) {} }
      -- close.gql --
      mutation { resolveIssue }
    `),
  ).toEqual(['Mutation.resolveIssue > Mutation.resolve_issue']);
});
