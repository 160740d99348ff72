// The names that Python itself provides, from 3.8 on.

export const STANDARD_MODULES = new Set(
  `__future__ __main__ _thread _typeshed abc aifc annotationlib antigravity argparse array ast asynchat
   asyncio asyncore atexit audioop base64 bdb binascii bisect builtins bz2 cProfile calendar cgi cgitb
   chunk cmath cmd code codecs codeop collections colorsys compileall compression concurrent configparser
   contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses datetime dbm decimal difflib dis
   distutils doctest email encodings ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch
   fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip hashlib heapq
   hmac html http idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json keyword lib2to3
   linecache locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt
   multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os ossaudiodev
   pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib posix posixpath pprint profile
   pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib
   resource rlcompleter runpy sched secrets select selectors shelve shlex shutil signal site smtpd smtplib
   sndhdr socket socketserver spwd sqlite3 sre_compile sre_constants sre_parse ssl stat statistics string
   stringprep struct subprocess sunau symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile
   termios test textwrap this threading time timeit tkinter token tokenize tomllib trace traceback
   tracemalloc tty turtle turtledemo types typing unicodedata unittest urllib uu uuid venv warnings wave
   weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`.split(/\s+/),
);

const BUILTINS = new Set(
  `BaseException BaseExceptionGroup Ellipsis Exception ExceptionGroup False GeneratorExit KeyboardInterrupt
   None NotImplemented StopAsyncIteration StopIteration SystemExit True abs aiter all anext any ascii bin
   bool breakpoint bytearray bytes callable chr classmethod compile complex copyright credits delattr dict
   dir divmod enumerate eval exec exit filter float format frozenset getattr globals hasattr hash help hex
   id input int isinstance issubclass iter len license list locals map max memoryview min next object oct
   open ord pow print property quit range repr reversed round set setattr slice sorted staticmethod str sum
   super tuple type vars zip`.split(/\s+/),
);

export const RESERVED = `False None True and as assert async await break class continue def del elif else except finally for
  from global if import in is lambda nonlocal not or pass raise return try while with yield`;

export function isStandardModule(specifier: string): boolean {
  return STANDARD_MODULES.has(specifier.split('.')[0]!);
}

export function isBuiltinName(name: string): boolean {
  return BUILTINS.has(name) || /^__\w+__$|[a-zA-Z](?:Error|Warning)$/.test(name);
}
