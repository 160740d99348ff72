// gRPC asks an error for its status.
import { type GoRule, library, methods } from '../rule.ts';

export const grpc: GoRule = {
  name: 'gRPC',
  ...library('google.golang.org/grpc'),
  callbacks: methods('GRPCStatus'),
};
