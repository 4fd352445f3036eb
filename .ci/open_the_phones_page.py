"""Start the given `yacht` with phones on, and fetch its page and files as a German phone would."""

import re
import subprocess
import sys
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

command = [sys.argv[1], "play", "--listen", "127.0.0.1:0"]
with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as laptop:
    address = next(line.strip() for line in laptop.stdout if line.startswith("http://127.0.0.1:"))
    phone = build_opener(ProxyHandler({}), HTTPCookieProcessor)
    phone.addheaders = [("Accept-Language", "de")]
    page = phone.open(address, timeout=30).read().decode()
    files = re.findall(r'(?:src|href)="(/[^"]+)"', page)
    sizes = [len(phone.open(urljoin(address, file), timeout=30).read()) for file in files]
    laptop.communicate("quit\n")
assert 'lang="de"' in page, page
assert sizes and all(sizes), files
print(f"The phones' page came in German, with {len(files)} files")
