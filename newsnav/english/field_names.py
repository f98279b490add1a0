"""What files of articles call their fields. The first name of each is newsnav's own, and earlier names win."""

FIELD_NAMES = {
    "text": "text body content articlebody articletext fulltext bodytext maintext contenttext contenthtml article",
    "summary": "summary description abstract teaser excerpt snippet",
    "title": "title headline heading head",
    "url": "url link weburl permalink articleurl canonicalurl href uri",
    "id": "id guid uuid articleid",
    "published": "published publishedat publisheddate datepublished pubdate publicationdate publishdate datepublish "
    "webpublicationdate date datetime timestamp createdat created time updated",
    "source": "source outlet publisher publication sourcename sitename site",
    "category": "category section sectionname topic",
    "author": "author authors byline creator",
    "tags": "tags keywords categories labels",
}
