// Protocol Buffers: the methods of a message. What protoc writes names no code of the project.
import { type GoRule, library, methods } from '../rule.ts';

export const protobuf: GoRule = {
  name: 'protobuf',
  ...library('google.golang.org/protobuf github.com/{golang,gogo}/protobuf'),
  callbacks: methods('Proto* XXX_* Reset Size'),
  generates: true,
};
