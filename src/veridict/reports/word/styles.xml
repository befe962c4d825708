<?xml version="1.0" encoding="UTF-8"?>
<!-- The house style. A firm's template keeps its own styles of these names, and is given the rest. -->
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:docDefaults>
    <w:rPrDefault><w:rPr><w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman" w:cs="Times New Roman"/><w:sz w:val="21"/><w:lang w:val="en-GB"/></w:rPr></w:rPrDefault>
  </w:docDefaults>
  <w:style w:type="paragraph" w:default="1" w:styleId="Normal">
    <w:name w:val="Normal"/><w:qFormat/>
    <w:pPr><w:widowControl/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="BodyText">
    <w:name w:val="Body Text"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr><w:spacing w:before="130" w:after="90" w:line="259" w:lineRule="auto"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Title">
    <w:name w:val="Title"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr><w:spacing w:before="1300" w:after="120"/></w:pPr>
    <w:rPr><w:b/><w:color w:val="1F3350"/><w:sz w:val="56"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Subtitle">
    <w:name w:val="Subtitle"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr><w:spacing w:before="0" w:after="480"/></w:pPr>
    <w:rPr><w:color w:val="5D6673"/><w:sz w:val="30"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Heading1">
    <w:name w:val="heading 1"/><w:basedOn w:val="Normal"/><w:next w:val="BodyText"/><w:qFormat/>
    <w:pPr><w:keepNext/><w:keepLines/><w:pBdr><w:bottom w:val="single" w:sz="6" w:space="4" w:color="1F3350"/></w:pBdr><w:spacing w:before="440" w:after="140"/><w:outlineLvl w:val="0"/></w:pPr>
    <w:rPr><w:b/><w:color w:val="1F3350"/><w:sz w:val="28"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Heading2">
    <w:name w:val="heading 2"/><w:basedOn w:val="Normal"/><w:next w:val="BodyText"/><w:qFormat/>
    <w:pPr><w:keepNext/><w:keepLines/><w:spacing w:before="320" w:after="80"/><w:outlineLvl w:val="1"/></w:pPr>
    <w:rPr><w:b/><w:color w:val="1F3350"/><w:sz w:val="24"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Heading3">
    <w:name w:val="heading 3"/><w:basedOn w:val="Normal"/><w:next w:val="BodyText"/><w:qFormat/>
    <w:pPr><w:keepNext/><w:keepLines/><w:spacing w:before="280" w:after="40"/><w:outlineLvl w:val="2"/></w:pPr>
    <w:rPr><w:b/><w:sz w:val="22"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Quote">
    <w:name w:val="Quote"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr><w:pBdr><w:left w:val="single" w:sz="12" w:space="8" w:color="CDCDCD"/></w:pBdr><w:spacing w:before="80" w:after="80"/><w:ind w:left="200"/></w:pPr>
    <w:rPr><w:sz w:val="20"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="TOCHeading">
    <w:name w:val="TOC Heading"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr><w:keepNext/><w:spacing w:before="520" w:after="120"/></w:pPr>
    <w:rPr><w:b/><w:color w:val="1F3350"/><w:sz w:val="24"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="TOC1">
    <w:name w:val="toc 1"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr><w:spacing w:before="0" w:after="50"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Header">
    <w:name w:val="header"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:rPr><w:color w:val="5D6673"/><w:sz w:val="16"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Footer">
    <w:name w:val="footer"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:rPr><w:color w:val="5D6673"/><w:sz w:val="16"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ReportLegend" w:customStyle="1">
    <w:name w:val="Report Legend"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr><w:spacing w:before="0" w:after="60"/></w:pPr>
    <w:rPr><w:b/><w:caps/><w:color w:val="8F2418"/><w:spacing w:val="10"/><w:sz w:val="17"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ReportNote" w:customStyle="1">
    <w:name w:val="Report Note"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr><w:spacing w:before="80" w:after="80"/></w:pPr>
    <w:rPr><w:color w:val="5D6673"/><w:sz w:val="17"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ReportNotice" w:customStyle="1">
    <w:name w:val="Report Notice"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr><w:keepLines/><w:pBdr><w:top w:val="single" w:sz="4" w:space="4" w:color="FFF4D9"/><w:left w:val="single" w:sz="18" w:space="7" w:color="7D5200"/><w:bottom w:val="single" w:sz="4" w:space="4" w:color="FFF4D9"/></w:pBdr><w:shd w:val="clear" w:color="auto" w:fill="FFF4D9"/><w:spacing w:before="140" w:after="140"/><w:ind w:left="180"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ReportCell" w:customStyle="1">
    <w:name w:val="Report Cell"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr><w:spacing w:before="0" w:after="40" w:line="240" w:lineRule="auto"/><w:ind w:left="0" w:firstLine="0"/><w:jc w:val="left"/></w:pPr>
    <w:rPr><w:sz w:val="19"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ReportCellHead" w:customStyle="1">
    <w:name w:val="Report Cell Head"/><w:basedOn w:val="ReportCell"/><w:qFormat/>
    <w:pPr><w:keepNext/></w:pPr>
    <w:rPr><w:b/><w:color w:val="5D6673"/><w:sz w:val="16"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ReportCellNote" w:customStyle="1">
    <w:name w:val="Report Cell Note"/><w:basedOn w:val="ReportCell"/><w:qFormat/>
    <w:rPr><w:color w:val="5D6673"/><w:sz w:val="17"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ReportCellQuote" w:customStyle="1">
    <w:name w:val="Report Cell Quote"/><w:basedOn w:val="ReportCell"/><w:qFormat/>
    <w:pPr><w:pBdr><w:left w:val="single" w:sz="12" w:space="6" w:color="CDCDCD"/></w:pBdr><w:spacing w:before="40" w:after="60"/><w:ind w:left="160"/></w:pPr>
    <w:rPr><w:color w:val="3C4552"/><w:sz w:val="17"/></w:rPr>
  </w:style>
  <w:style w:type="character" w:styleId="Strong">
    <w:name w:val="Strong"/>
    <w:rPr><w:b/></w:rPr>
  </w:style>
  <w:style w:type="character" w:styleId="ReportQuiet" w:customStyle="1">
    <w:name w:val="Report Quiet"/>
    <w:rPr><w:color w:val="5D6673"/></w:rPr>
  </w:style>
  <w:style w:type="character" w:styleId="ReportCitation" w:customStyle="1">
    <w:name w:val="Report Citation"/>
    <w:rPr><w:color w:val="1F4E8C"/></w:rPr>
  </w:style>
  <w:style w:type="character" w:styleId="ReportCritical" w:customStyle="1">
    <w:name w:val="Report Critical"/>
    <w:rPr><w:b/><w:caps/><w:color w:val="8F2418"/><w:sz w:val="15"/></w:rPr>
  </w:style>
  <w:style w:type="character" w:styleId="ReportHigh" w:customStyle="1">
    <w:name w:val="Report High"/>
    <w:rPr><w:b/><w:caps/><w:color w:val="B4500F"/><w:sz w:val="15"/></w:rPr>
  </w:style>
  <w:style w:type="character" w:styleId="ReportMedium" w:customStyle="1">
    <w:name w:val="Report Medium"/>
    <w:rPr><w:b/><w:caps/><w:color w:val="86680A"/><w:sz w:val="15"/></w:rPr>
  </w:style>
  <w:style w:type="character" w:styleId="ReportLow" w:customStyle="1">
    <w:name w:val="Report Low"/>
    <w:rPr><w:b/><w:caps/><w:color w:val="4A6583"/><w:sz w:val="15"/></w:rPr>
  </w:style>
  <w:style w:type="character" w:styleId="ReportDoubt" w:customStyle="1">
    <w:name w:val="Report Doubt"/>
    <w:rPr><w:b/><w:color w:val="7D5200"/><w:sz w:val="16"/><w:shd w:val="clear" w:color="auto" w:fill="FFF4D9"/></w:rPr>
  </w:style>
  <w:style w:type="character" w:styleId="ReportAlert" w:customStyle="1">
    <w:name w:val="Report Alert"/>
    <w:rPr><w:b/><w:color w:val="8F2418"/><w:sz w:val="16"/><w:shd w:val="clear" w:color="auto" w:fill="FBE9E7"/></w:rPr>
  </w:style>
  <w:style w:type="table" w:styleId="ReportTable" w:customStyle="1">
    <w:name w:val="Report Table"/>
    <w:tblPr>
      <w:tblBorders><w:bottom w:val="single" w:sz="4" w:space="0" w:color="D3D8DF"/><w:insideH w:val="single" w:sz="4" w:space="0" w:color="D3D8DF"/></w:tblBorders>
      <w:tblCellMar><w:top w:w="70" w:type="dxa"/><w:left w:w="0" w:type="dxa"/><w:bottom w:w="30" w:type="dxa"/><w:right w:w="170" w:type="dxa"/></w:tblCellMar>
    </w:tblPr>
  </w:style>
</w:styles>
