{"type":"xtr-manifest","version":1}
{"path":"bin","kind":"folder"}
{"path":"bin/tool","kind":"executable","sha256":"fba13a37a73d657dc0f1e671f0dc714f9891dd4da15ec45bd2a6f83e0434648e"}
{"path":"bin.txt","kind":"file","sha256":"e3607893bd7b08ab36f09aa45cc0aef37cbaf3a61d794fd74d9cd4be72a202dc"}
{"path":"caf%e9","kind":"file","sha256":"ff3f1fa3c91cb8860152fd87c5d02ce40fe42fd3b2bbd2f5c22edebd216bbcaa"}
{"path":"dangling","kind":"link","target":"../no%ffwhere"}
{"path":"empty","kind":"folder"}
{"path":"latest","kind":"link","target":"bin/tool"}
{"path":"na%c3%afve","kind":"file","sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}
{"path":"two%0alines %22100%25%22 %5c","kind":"file","sha256":"f6351f5ead9a700e34275480b3856ea738122a7c57bdeb744a631251c069587a"}
{"type":"xtr-signature","version":1,"key":"b4385d27edffb94321f1af09c5b07405","recoverable":false,"e":"2955f3a585bc929e8633fc17bcfdc0514ba9d16549530a2814373ab7704c90c3","s":"32bfea0294a2b075d9571628e8a3bc068cbd771570e98915d8fbf73d4eb3c637"}
