"""The names and words by which a page gives its furniture away."""

import re

from pressmark_server.parse.web.tree import Element

ROLES = frozenset(
    ["navigation", "banner", "contentinfo", "dialog", "alertdialog", "search", "menu", "menubar", "toolbar"]
)
# Names that mean furniture wherever they stand.
ANYWHERE = re.compile(
    r"\b(?:nav|navbar|navigation|(?:main|top|sub|side|site|foot) ?(?:nav|menu)|top ?bar|toolbar|pager|pagination|skip"
    r"|comments?|commentlist|pinglun|disqus|respond|share|sharing|sharedaddy|bdsharebuttonbox|social|related"
    r"|relatedposts|(?:next|prev|previous) (?:posts?|article|story)|(?:author|about) (?:bio|box|info|author)"
    r"|(?:photo|image|img) credit|ads?|adsbygoogle|advert\w*|sponsored|outbrain|taboola|newsletter|subscribe|popup"
    r"|modal|back ?to ?top|(?:cookies?|consent|gdpr) (?:banner|bar|notice|consent|popup|law|message|dialog)|onetrust)\b"
)
# Names that mean furniture only beside the content: in it, a menu may be a restaurant's, and a banner a notice.
BESIDE = re.compile(
    r"\b(?:menu|header|masthead|footer|foot|bottom|copyright|side ?bar|side|aside|widget|banner|promo|recommend\w*|hot"
    r"|popular|trending|tags?|login|signup|search|cookies?|consent|gdpr|author|bio|meta|byline|qrcode|logo|cta|teaser)\b"
)
# Words that say where a thing is or what shape it has, and leave its name meaning what it meant.
_PLAIN_WORDS = re.compile(
    r"\b(?:(?:area|article|bar|block|blog|body|bottom|box|btn|button|container|content|count|entry|footer|form|global"
    r"|google|header|holder|icon|inline|inner|item|layer|left|link|list|main|media|module|news|overlay|page|panel|post"
    r"|right|section|side|site|slot|story|text|thread|title|tool|top|unit|user|widget|wrap|wrapper|banner|sidebar)s?"
    r"|\w\w?)\b"
)
# A class such as "has-sidebar" or "tag-social" tells a state or a topic, not what the element is.
_QUALIFIED = re.compile(r"(?:has|no|with|is|tag|category|topic|format|type|status) ")
STRUCTURED = re.compile(r"\b(?:faqs?|specs?|specifications?|params?|parameters?|price|pricing)\b")
CALLOUT = re.compile(r"\b(?:notes?|notice|warning|tip|alert|callout|admonition|important|announcement|footnotes?)\b")
LEADS_AWAY = re.compile(
    r"\W*(?:related|more (?:from|on|stories|like)|you (?:may|might)|read (?:more|next)|recommended|see more|share this"
    r"|most (?:read|popular)|(?:next|previous) (?:post|article|story)|tags?:"
    r"|相关(?:阅读|文章|新闻|推荐|链接|内容|稿件)|(?:推荐|延伸|扩展)阅读|猜你喜欢|热门|友情链接|[上下]一[篇页条]|首页|分享到|标签)",
    re.I,
)
CONTROLS = re.compile(
    r"(?:\W*+(?:advertisement|sponsored|remove ads|loading|share(?: this)?|print(?: this page)?|back to top"
    r"|skip to \w+ ?\w*|广告|分享到?|收藏|点赞|举报|关注|打印(?:本页)?|关闭(?:窗口)?|返回(?:顶部|首页|列表)|加载中"
    r"|登录|注册|(?:log|sign) ?(?:in|up)|register"
    r"|字[体号]\W*(?:[大中小]\W*)+))+\W*",
    re.I,
)
SITE_NOTICE = re.compile(r"©\W*\d{4}|all rights reserved|版权所有(?![者人权])|ICP备", re.I)
COOKIE_NOTICE = re.compile(r"\buses? cookies|使用\s?cookie", re.I)
FOOTER = re.compile(r"\b(?:footer|copyright)\b")
COLUMN = re.compile(r"\b(?:left|right)\b")
FLOATS = re.compile(r"position\s*:\s*fixed", re.I)


def names_with(element: Element, words: re.Pattern[str]) -> list[str]:
    if not words.search(element.names):
        return []
    return [name for name in element.names.split(" | ") if words.search(name) and not _QUALIFIED.match(name)]


def is_plainly(name: str, words: re.Pattern[str]) -> bool:
    """ "social links" is plainly furniture, and "social insurance" may be a topic."""
    return not _PLAIN_WORDS.sub("", words.sub("", name)).strip()
