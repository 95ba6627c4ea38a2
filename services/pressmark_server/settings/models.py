"""Models."""

from pressmark_server.settings.group import Group

DEFAULT_MODEL = "ibm-granite/granite-embedding-107m-multilingual@d6cffd338414d6a1c1f5decfad5fec62eebc90d5"


class Models(Group):
    reranker: str = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1@1427fd652930e4ba29e8149678df786c240d8825"
    """The cross-encoder, downloaded when a search first asks for reranking. The default is under Apache-2.0, but
    was trained on MS MARCO, whose terms allow only non-commercial use."""
